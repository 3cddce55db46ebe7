// The staleness check that decides whether `npm start` builds first. Each test uses a minimal fake clone.

import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { runNode } from "./support/command";
import { runProgram, writeFiles } from "./support/packed";

const DIRECTORIES = ["assembly", "src", "bench", "scripts", "dist"];

function callExport(clone, name, before = "") {
  const module = new URL("../scripts/build-hash.js", import.meta.url);
  const script = `${before}; console.log((await import("${module}")).${name}() ?? null);`;
  const { status, stdout, stderr } = runNode(["--input-type=module", "--eval", script], { cwd: clone });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

function createBuiltClone() {
  const clone = mkdtempSync(join(tmpdir(), "winning-move-"));
  onTestFinished(() => rmSync(clone, { recursive: true }));
  writeFiles(
    clone,
    Object.fromEntries([...DIRECTORIES, "build", "elsewhere"].map((directory) => [`${directory}/a.ts`, "1"])),
  );
  callExport(clone, "markBuilt");
  return clone;
}

// On Windows, a symlink needs a privilege.
describe.skipIf(process.platform === "win32")("symlinks and pipes", () => {
  test.each([
    ["an editor's lock", (path) => symlinkSync("ann@host.1234", path)],
    ["a symlink to itself", (path) => symlinkSync(path, path)],
    ["a symlink through a file", (path) => symlinkSync("a.ts/b.ts", path)],
    ["a symlink to its own directory", (path) => symlinkSync(".", path)],
    ["a symlink to the clone", (path) => symlinkSync("..", path)],
    ["a named pipe", (path) => runProgram(tmpdir(), "mkfifo", path)],
  ])("%s neither invalidates a build nor hides an edit", (_, createEntry) => {
    const clone = createBuiltClone();
    for (const directory of DIRECTORIES) createEntry(join(clone, directory, ".#a.ts"));
    expect(callExport(clone, "isBuilt")).toBe(true);
    writeFiles(clone, { "src/a.ts": "2" });
    expect(callExport(clone, "isBuilt")).toBe(false);
  });

  test.each(["elsewhere", "elsewhere/a.ts"])("an edit behind a symlink to %s invalidates a build", (target) => {
    const clone = createBuiltClone();
    symlinkSync(join(clone, target), join(clone, "src/linked"));
    callExport(clone, "markBuilt");
    expect(callExport(clone, "isBuilt")).toBe(true);
    writeFiles(clone, { "elsewhere/a.ts": "2" });
    expect(callExport(clone, "isBuilt")).toBe(false);
  });
});

test.each([
  ["statSync", "src/.transient"],
  ["readFileSync", "src/.transient"],
  ["readdirSync", "src/.transient/a.ts"],
])("a file that is removed just before %s counts as absent", (fsMethod, file) => {
  const clone = writeFiles(createBuiltClone(), { [file]: "1" });
  const removeFileScript = `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
    const original = fs.${fsMethod};
    fs.${fsMethod} = (path, ...rest) => {
      if (String(path).endsWith(".transient")) fs.renameSync(path, "gone");
      return original(path, ...rest);
    };
    syncBuiltinESMExports()`;
  expect(callExport(clone, "isBuilt")).toBe(false);
  expect(callExport(clone, "isBuilt", removeFileScript)).toBe(true);
});

test.each(DIRECTORIES)("a file that is removed from %s invalidates a build", (directory) => {
  const clone = createBuiltClone();
  rmSync(join(clone, directory, "a.ts"));
  expect(callExport(clone, "isBuilt")).toBe(false);
});
