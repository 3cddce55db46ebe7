// Runs the script `argv[2]`, and reports on descriptor 3. Only the process itself can measure its run queue time.

import { writeSync } from "node:fs";
import { createThreadClock, getPeakMB } from "./usage.js";

process.on("exit", () => {
  const sinceLaunchMs = Number(process.hrtime.bigint() - BigInt(process.env.LAUNCHED_AT as string)) / 1e6;
  const queuedMs = performance.now() - createThreadClock().now();
  writeSync(3, JSON.stringify({ ms: sinceLaunchMs - queuedMs, peakMB: getPeakMB() }));
});

process.argv.splice(1, 1);
require(process.argv[1] as string);
