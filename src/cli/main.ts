#!/usr/bin/env node
import { createRequire } from "node:module";
import { readCommand } from "./arguments.js";
import { runBench } from "./commands/bench.js";
import { runCount } from "./commands/count.js";
import { runSubstring } from "./commands/substring.js";
import { runSum } from "./commands/sum.js";
import { HELP } from "./help.js";
import { InvalidRowsError, OutputClosedError, UsageError } from "./runtime/errors.js";
import { writeStdout } from "./runtime/io.js";
import { flushStderr, hideProgress, reportMessage } from "./runtime/stderr.js";

function getVersion(): string {
  return (createRequire(import.meta.url)("winning-move/package.json") as { version: string }).version;
}

/** Returns the exit status. */
async function main(args: string[]): Promise<number> {
  try {
    if (args[0] === "bench") return await runBench(args.slice(1));
    const command = readCommand(args);
    if (command === "help") writeStdout(HELP);
    else if (command === "version") writeStdout(`${getVersion()}\n`);
    else if (command.name === "count") await runCount(command);
    else if (command.name === "sum") runSum(command);
    else await runSubstring(command);
    return 0;
  } catch (error) {
    if (error instanceof OutputClosedError) return 0;
    if (error instanceof UsageError) {
      reportMessage(`${error.message} (see winning-move --help)`);
      return 2;
    }
    if (error instanceof InvalidRowsError) return 3;
    reportMessage((error as Error).message);
    return 1;
  } finally {
    hideProgress();
    await flushStderr();
  }
}

// Not process.exit(), which is slightly faster but can deadlock if V8 is still compiling on another thread.
void main(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});
