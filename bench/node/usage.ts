// What the system reports about this thread and its process.

import { existsSync, openSync, readFileSync, readSync } from "node:fs";
import { type Clock, createWorkingClock, WALL_CLOCK } from "../timing/clock.js";

/** Linux only. Its fields are the thread's CPU time (ns), run queue time (ns) and timeslice count. */
const SCHEDSTAT_PATH = "/proc/thread-self/schedstat";

const readOptionalFile = (path: string): string => (existsSync(path) ? readFileSync(path, "utf8") : "");

export function createThreadClock(): Clock {
  // A kernel without scheduler statistics reports zeros.
  if (!/[1-9]/.test(readOptionalFile(SCHEDSTAT_PATH))) return WALL_CLOCK;
  const [descriptor, bytes] = [openSync(SCHEDSTAT_PATH, "r"), Buffer.alloc(64)];
  const readText = (): string => bytes.toString("latin1", 0, readSync(descriptor, bytes, 0, bytes.length, 0));
  return createWorkingClock(() => Number(readText().split(" ")[1]) / 1e6);
}

/** The peak resident set size of this process. */
export function getPeakMB(): number {
  // On Linux, maxRSS starts from the size of the parent process.
  const kibibytes = /VmHWM:\s*(\d+)/.exec(readOptionalFile("/proc/self/status"))?.[1];
  return (Number(kibibytes ?? process.resourceUsage().maxRSS) * 1024) / 1e6;
}
