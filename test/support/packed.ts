import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { spawnSync } from "cross-spawn";
import { ROOT } from "./command.ts";

/** The environment of a user's shell, without the variables that `npm run` and vitest add for this checkout. */
export const USER_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(registry|cache|ca))|NODE_ENV$|VITEST)/.test(name)),
);

/** Runs a program and returns its stdout. Throws, with stdout and stderr, unless the exit status is 0. */
export const runProgram = (cwd, program, ...args) => runProgramWithEnv({}, cwd, program, ...args);

export function runProgramWithEnv(extraEnv, cwd, program, ...args) {
  const env = { ...USER_ENV, ...extraEnv };
  // On Windows npm is a .cmd file, which Node alone does not start.
  const result = spawnSync(program, args, { cwd, env, encoding: "utf8", timeout: 280_000, maxBuffer: 2 ** 26 });
  if (result.status === 0) return result.stdout;
  throw new Error(
    `${program} ${args.join(" ")} failed: ${result.error ?? ""}\n${result.stdout?.slice(0, 4000)}\n${result.stderr}`,
  );
}

export function writeFiles(directory, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  }
  return directory;
}

/** Packs the built package, and installs the tarball in a new project outside the checkout. */
export function installPacked() {
  const temporaryDirectory = realpathSync(mkdtempSync(join(tmpdir(), "winning-move-")));
  process.on("exit", () => rmSync(temporaryDirectory, { recursive: true, force: true }));
  const packed = runProgram(ROOT, "npm", "pack", "--pack-destination", temporaryDirectory);
  const tarball = join(temporaryDirectory, packed.trim().split("\n").at(-1));
  const project = writeFiles(join(temporaryDirectory, "project"), { "package.json": '{ "private": true }' });
  runProgram(project, "npm", "install", "--no-audit", "--no-fund", tarball);
  return { temporaryDirectory, tarball, project };
}
