import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

const sharedFolder = resolve(import.meta.dirname, "../../../shared");

/** Other people's public data lies beside the checkout. Tests that read it are skipped without it. */
export const hasShared = existsSync(join(sharedFolder, "histories"));

export const sharedPath = (...parts: string[]) => join(sharedFolder, ...parts);
