import { readdirSync } from "node:fs";

/** Each other file of this folder exports `generate`, which returns these. */
export interface GeneratedFile {
  /** Relative to the checkout. */
  path: string;
  text: string;
}

export const generatorNames: string[] = readdirSync(import.meta.dirname)
  .filter((file) => /^[a-z-]+\.ts$/.test(file) && file !== "index.ts")
  .map((file) => file.replace(/\.ts$/, ""));

export async function* generatedFiles(only: string[]): AsyncGenerator<GeneratedFile> {
  for (const name of only.length > 0 ? only : generatorNames) {
    const generator: { generate(): Promise<GeneratedFile[]> } = await import(
      new URL(`${name}.ts`, import.meta.url).href
    );
    yield* await generator.generate();
  }
}
