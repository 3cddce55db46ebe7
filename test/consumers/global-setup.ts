import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { computeHash } from "../../bench/workloads/workload";
import { ROOT } from "../support/command";
import { computeNaiveTheory } from "../support/naive";
import { installPacked, runProgram } from "../support/packed";

/** Commits a copy of the working tree, with its uncommitted changes, to a new repository at `repository`. */
function commitCopy(repository) {
  const files = runProgram(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  runProgram(repository, "git", "init");
  runProgram(repository, "git", "add", ".");
  runProgram(
    repository,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.invalid",
    "commit",
    "-m",
    "Copy",
  );
  return repository;
}

export default function setup({ provide }) {
  const packed = installPacked();
  provide("packed", packed);
  provide("repository", commitCopy(join(packed.temporaryDirectory, "repository")));
  const tables = [false, true].map((misere) => computeNaiveTheory(1e6, misere));
  const strongestPlay = tables.flatMap(({ strongestMove, turnsLeft }) => [strongestMove, turnsLeft]);
  provide(
    "strongestPlay",
    strongestPlay.map((table) => computeHash(table.subarray(1))),
  );
}
