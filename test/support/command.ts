import { spawn, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = `${ROOT}dist/cli.cjs`;

const SPAWN_OPTIONS = { encoding: "utf8", timeout: 60_000, maxBuffer: 2 ** 28, cwd: ROOT } as const;

export function runNode(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { ...SPAWN_OPTIONS, ...options });
  return { status, stdout, stderr };
}

/** Runs the built command. `args` is an array, or a string to split at spaces. */
export function runCommand(args, { nodeFlags = [], ...options } = {}) {
  return runNode([...nodeFlags, CLI, ...(Array.isArray(args) ? args : args.split(" "))], options);
}

export function startCommand(args) {
  return spawn(process.execPath, [CLI, ...args.split(" ")], { timeout: 60_000 });
}

export const joinLines = (...values) => values.map((value) => `${value}\n`).join("");
