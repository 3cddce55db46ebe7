// Tests run concurrently on one build, so a run fails if any of them rebuilds or removes it.

import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./command.ts";

const readBuildTimestamps = () =>
  ["dist", "src/generated"]
    .flatMap((directory) =>
      readdirSync(join(ROOT, directory), { recursive: true }).map((name) => join(ROOT, directory, name)),
    )
    .map((path) => `${path} ${lstatSync(path).mtimeMs}`)
    .join("\n");

export default function setup() {
  const before = readBuildTimestamps();
  return () => {
    if (readBuildTimestamps() === before) return;
    // vitest reports an error at this stage, but does not fail for it.
    process.exitCode = 1;
    throw new Error("dist/ or src/generated/ changed while the tests ran");
  };
}
