import { statSync } from "node:fs";
import { quietly } from "./file-errors";

/** Differs once the running program or Node is replaced, which its version alone would not show. */
export function buildStamp(): string | undefined {
  const file = quietly(() => statSync(process.argv[1] ?? ""));
  return file && [process.version, file.mtimeMs, file.ctimeMs, file.size].join(" ");
}
