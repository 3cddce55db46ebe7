// Output and exit statuses of the benchmark's commands.

import { getErrorMessage } from "../../src/validation/errors.js";
import { UsageError } from "../scenarios/choose.js";
import { readSettings, type Settings } from "./flags.js";

export const STATUS = { ok: 0, failed: 1, badUsage: 2, slower: 3 } as const;

/** Resolves once `text` is written. Rejects on a stdout error other than EPIPE. */
export function printLine(text: string, stream: NodeJS.WriteStream = process.stdout): Promise<void> {
  if (stream.listenerCount("error") === 0) stream.on("error", () => {});
  return new Promise((resolve, reject) => {
    stream.write(`${text}\n`, (error?: NodeJS.ErrnoException | null) =>
      error && error.code !== "EPIPE" && stream === process.stdout ? reject(error) : resolve(),
    );
  });
}

/** Parses `args` and runs `action`. An error becomes one line on stderr and an exit status. */
export async function runCommand(
  program: string,
  help: string,
  args: string[],
  action: (settings: Settings) => Promise<number>,
): Promise<number> {
  try {
    const settings = readSettings(args);
    if (!settings.help) return await action(settings);
    await printLine(help);
    return STATUS.ok;
  } catch (error) {
    const isUsageError =
      error instanceof UsageError || /^ERR_PARSE_ARGS/.test((error as NodeJS.ErrnoException).code ?? "");
    await printLine(`${program}: ${getErrorMessage(error).replace(/\s*\p{Cc}+\s*/gu, " ")}`, process.stderr);
    return isUsageError ? STATUS.badUsage : STATUS.failed;
  }
}
