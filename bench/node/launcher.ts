// A small process that starts the others. Forking the benchmark itself, with its large
// inputs, would add tens of milliseconds to every start, and page faults to its own next timing.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { Sample } from "../results/run.js";
import { serveParent } from "./child.js";

// Node reads these certificates as it starts, which can double the time of an empty script.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;

/** The command's exit status when its output is complete, but some rows were invalid. */
const INVALID_ROWS_STATUS = 3;

let child: ChildProcess | undefined;

/** Returns what the process reports on descriptor 3. */
export async function launchProcess(args: string[], outputPath: string): Promise<Sample> {
  const output = openSync(outputPath, "r+");
  env.LAUNCHED_AT = String(process.hrtime.bigint());
  child = spawn(process.execPath, args, { env, stdio: ["ignore", output, "pipe", "pipe"], timeout: 300_000 });
  const written = Promise.all([text(child.stderr as Readable), text(child.stdio[3] as Readable)]);
  const [status, signal] = await once(child, "exit");
  closeSync(output);
  const [errors, report] = await written;
  if (status === 0 || status === INVALID_ROWS_STATUS) return JSON.parse(report);
  throw new Error(`its process ended with ${signal ?? `status ${status}`}: ${errors}`);
}

serveParent({ launchProcess }, () => child?.kill());
