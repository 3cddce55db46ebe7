import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const ROOT = dirname(createRequire(import.meta.url).resolve("winning-move/package.json"));

/** `path` is relative to the package, whether that is installed or a clone. */
export const resolveInPackage = (path: string): string => join(ROOT, path);

export const resolveInDist = (path: string): string => join(ROOT, "dist", path);

export const SAMPLER_SCRIPT = resolveInDist("bench/sampler-process.js");
