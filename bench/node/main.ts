// `winning-move bench`. Nothing that this imports needs a development dependency.

import { formatRun } from "../report/run.js";
import { UsageError } from "../scenarios/choose.js";
import { CURRENT_RUNTIME, runAndReport } from "./command-line.js";
import { FLAGS_HELP } from "./flags.js";
import { runCommand } from "./terminal.js";

const HELP = `Usage: winning-move bench [options]

Times the package on this machine, on WASM and in JavaScript, against code that does without it.
Without --filter, it runs a core set of scenarios, in one to two minutes.

${FLAGS_HELP}

table(out) fills an Int32Array of 1,000,001 entries so that entry n answers n, and entry 0 is -1.
winningMove(n) returns the smallest winning move, or -1. Every answer is checked before it is timed.`;

export function main(args: string[]): Promise<number> {
  return runCommand("winning-move bench", HELP, args, async (settings) => {
    const flag = ["chart", "browser", "stores"].find((name) => name in settings);
    if (flag) throw new UsageError(`--${flag} needs a clone of the project: there, use npm run bench`);
    return (await runAndReport(settings, [CURRENT_RUNTIME], formatRun)).status;
  });
}
