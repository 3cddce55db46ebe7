import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getErrorMessage } from "../../src/validation/errors.js";
import type { Sample } from "../results/run.js";
import type { Connection } from "../timing/connection.js";
import { connectToChild, startSampler } from "./child.js";
import type { launchProcess } from "./launcher.js";
import { resolveInDist } from "./paths.js";
import { printLine } from "./terminal.js";

const TERMINATION_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** A run's temporary directory and child processes, which are cleaned up on exit or on a signal. */
export class Workspace {
  readonly directory: string;
  readonly #launcher: Connection<{ launchProcess: typeof launchProcess }>;
  readonly #samplers: Pick<Connection<unknown>, "close">[] = [];

  constructor() {
    // Signal handlers run between tasks, so none can run before the directory is created.
    for (const signal of TERMINATION_SIGNALS) process.on(signal, this.#handleSignal);
    this.directory = mkdtempSync(join(tmpdir(), "winning-move-bench-"));
    // On disconnect, the launcher stops the process that it is timing.
    const script = resolveInDist("bench/launcher.js");
    this.#launcher = connectToChild(script, (child) => child.connected && child.disconnect(), { execArgv: [] });
    process.on("exit", this.close);
  }

  /** A sampler in a long call would notice only afterwards that this process has ended, so `close` kills it. */
  startSampler<Api>(script: string): Connection<Api> {
    const sampler = startSampler<Api>(script);
    this.#samplers.push(sampler);
    return sampler;
  }

  async runNode(args: string[]): Promise<{ report: Sample; output: Buffer }> {
    const outputPath = join(this.directory, "output.txt");
    // Created here, because the launcher could create it while the directory is being removed.
    writeFileSync(outputPath, "");
    return { report: await this.#launcher.call("launchProcess", args, outputPath), output: readFileSync(outputPath) };
  }

  readonly close = (): void => {
    for (const child of [this.#launcher, ...this.#samplers]) void child.close();
    try {
      rmSync(this.directory, { recursive: true, force: true, maxRetries: 5 });
    } catch (error) {
      // Windows may still hold a file open. That must not discard the run's results.
      void printLine(`The directory ${this.directory} is left behind: ${getErrorMessage(error)}`, process.stderr);
    }
    process.off("exit", this.close);
    for (const signal of TERMINATION_SIGNALS) process.off(signal, this.#handleSignal);
  };

  /** Raises the signal again, so that a shell sees that the run was interrupted. */
  readonly #handleSignal = (signal: NodeJS.Signals): void => {
    this.close();
    process.kill(process.pid, signal);
  };
}
