// Detects whether dist/ is up to date, by a hash of the build's inputs and outputs.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const HASH_PATH = "build/.built";
const CONFIG_FILES = ["asconfig.json", "tsconfig.json", "package.json", "package-lock.json"];
const INPUT_PATHS = ["assembly", "src", "bench", "scripts", ...CONFIG_FILES];

/**
 * Adds the files under `path` to `hash`. Follows symlinks, as the build does, except to a directory in `ancestors`.
 * @type {(hash: import("node:crypto").Hash, path: string, ancestors: string[]) => void}
 */
function addFiles(hash, path, ancestors) {
  try {
    const stats = statSync(path);
    if (stats.isFile()) hash.update(readFileSync(path)).update(path);
    if (!stats.isDirectory()) return;
    const directory = realpathSync(path);
    if (ancestors.includes(directory)) return;
    for (const name of readdirSync(path).sort()) {
      if (name !== "node_modules") addFiles(hash, join(path, name), [...ancestors, directory]);
    }
  } catch {
    // Editors leave dangling symlinks and temporary files. An unreadable path is skipped; a build that needs it
    // reports the error.
  }
}

/**
 * Includes dist/, so that a build with a missing or modified file is never packed.
 * @type {() => string}
 */
function computeBuildHash() {
  const hash = createHash("sha256");
  for (const path of [...INPUT_PATHS, "dist"]) addFiles(hash, path, [realpathSync(".")]);
  return hash.digest("hex");
}

/** @type {() => boolean} */
export function isBuilt() {
  return existsSync(HASH_PATH) && readFileSync(HASH_PATH, "utf8") === computeBuildHash();
}

/** @type {() => void} */
export function markBuilt() {
  writeFileSync(HASH_PATH, computeBuildHash());
}
