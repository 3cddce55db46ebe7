import * as fs from "node:fs";
import { resolve } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { isSameInode } from "../../src/cli/runtime/inode.js";
import { parseResults } from "../results/json.js";
import type { Run } from "../results/run.js";

/** A device or a pipe has no contents to keep, and must not be replaced. */
const isStream = (path: string): boolean => fs.statSync(path, { throwIfNoEntry: false })?.isFile() === false;

/** Resolves symbolic links in `path`, even if the target does not exist yet. */
function resolveTarget(path: string): string {
  if (fs.existsSync(path)) return fs.realpathSync(path);
  fs.writeFileSync(path, "");
  const file = fs.realpathSync(path);
  fs.rmSync(file);
  return file;
}

/** In the directory of `file`, because a rename cannot cross file systems. */
const getTemporaryPath = (file: string): string => `${file}.${process.pid}.tmp`;

function runWithErrorContext<Result>(task: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw new Error(`Cannot ${task}: ${(error as Error).message}`);
  }
}

/** Creates and removes a temporary file, so that an unwritable `path` fails before the run. */
export function checkWritable(path: string): void {
  runWithErrorContext(`write ${path}`, () => {
    const stats = fs.statSync(path, { bigint: true, throwIfNoEntry: false });
    if (stats?.isDirectory()) throw new Error("it is a directory");
    if (stats) fs.accessSync(path, fs.constants.W_OK);
    if (isStream(path)) return;
    if (stats && isSameInode(stats, fs.fstatSync(1, { bigint: true }))) throw new Error("the report goes to that file");
    const temporaryPath = getTemporaryPath(resolveTarget(path));
    fs.writeFileSync(temporaryPath, "");
    fs.rmSync(temporaryPath);
  });
}

/** Replaces the file atomically. */
export function replaceFile(path: string, text: string): void {
  runWithErrorContext(`write ${path}`, () => {
    if (isStream(path)) return fs.writeFileSync(path, text);
    const file = resolveTarget(path);
    const temporaryPath = getTemporaryPath(file);
    try {
      fs.writeFileSync(temporaryPath, text, { flush: true });
      if (fs.existsSync(file)) fs.chmodSync(temporaryPath, fs.statSync(file).mode);
    } catch (error) {
      fs.rmSync(temporaryPath, { force: true });
      throw error;
    }
    // If the rename fails, `temporaryPath` is kept, and the error names it.
    fs.renameSync(temporaryPath, file);
  });
}

export function isSameFile(path: string | undefined, other: string | undefined): boolean {
  if (path === undefined || other === undefined) return false;
  const [stats, otherStats] = [path, other].map((name) => fs.statSync(name, { bigint: true, throwIfNoEntry: false }));
  return resolve(path) === resolve(other) || (!!stats && !!otherStats && isSameInode(stats, otherStats));
}

export function readRuns(path: string, purpose: "compare with" | "report"): Run[] {
  return runWithErrorContext(`${purpose} ${path}`, () => {
    const bytes = fs.readFileSync(path);
    // Windows editors and shells may have saved it again, with a byte-order mark.
    return parseResults(new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes)).runs;
  });
}
