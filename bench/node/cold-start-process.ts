import { writeSync } from "node:fs";
import { type ColdStart, runColdStart } from "../workloads/cold-start.js";
import { createThreadClock, getPeakMB } from "./usage.js";

const result = await runColdStart(JSON.parse(process.argv[2] as string) as ColdStart, createThreadClock());
writeSync(3, JSON.stringify({ ...result, peakMB: getPeakMB() }));
