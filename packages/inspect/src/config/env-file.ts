import { readText } from "@tare/protocol/user-file";
import { parse } from "dotenv";

export function readEnvFile(file: string): Record<string, string> {
  return parse(readText(file));
}
