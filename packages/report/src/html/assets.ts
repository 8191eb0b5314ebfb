import { join } from "node:path";

export interface Assets {
  script: string;
  style: string;
}

export async function buildAssets(
  clientDir: string,
  alias?: Record<string, string>,
): Promise<Assets> {
  const { build } = await import("esbuild");
  const bundle = async (file: string): Promise<string> => {
    const { outputFiles } = await build({
      entryPoints: [join(clientDir, file)],
      alias,
      bundle: true,
      minify: true,
      write: false,
      target: "es2022",
    });
    return outputFiles[0]?.text ?? "";
  };
  const [script, style] = await Promise.all([bundle("main.ts"), bundle("style.css")]);
  return { script, style };
}
