import type { Measured } from "../results/run.js";
import { chooseScenarios, type RunOptions } from "../scenarios/choose.js";
import type { ColdStarter } from "../scenarios/cold-starts.js";
import { createLibraryScenarios } from "../scenarios/library.js";
import { type Connection, createConnection, type Reply, type Request } from "../timing/connection.js";
import type { StartSampler } from "../timing/round.js";
import { type RunObserver, runScenarios } from "../timing/runner.js";

/** No event reports the end of a worker, whose teardown would disturb the next timing. So closing takes `exitMs`. */
function connectToWorker<Api>(worker: Worker, exitMs: number, signal?: AbortSignal): Connection<Api> {
  // This is set up at once, because a worker can fail to load before its first call.
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = (event) => reject(new Error(event.message || "A worker could not start"));
    signal?.addEventListener("abort", () => reject(signal.reason));
    signal?.throwIfAborted();
  });
  failure.catch(() => {});
  const exchange = (request: Request): Promise<Reply> => {
    worker.postMessage(request);
    return Promise.race([failure, new Promise<Reply>((resolve) => (worker.onmessage = ({ data }) => resolve(data)))]);
  };
  return createConnection(exchange, () => {
    worker.terminate();
    return new Promise((resolve) => setTimeout(resolve, exitMs));
  });
}

/** The page starts every worker itself, because in Firefox a nested worker sometimes stalls. */
export function runInWorkers(options: RunOptions, observer: RunObserver, signal?: AbortSignal): Promise<Measured> {
  const startSampler: StartSampler = () =>
    connectToWorker(new Worker(new URL("./sampler-worker.ts", import.meta.url), { type: "module" }), 200, signal);
  // A page cannot start a process, but a new worker has its own heap and imports the package again.
  const runColdStart: ColdStarter["runColdStart"] = (coldStart) => {
    const worker = new Worker(new URL("./cold-start-worker.ts", import.meta.url), { type: "module" });
    const { call, close } = connectToWorker<ColdStarter>(worker, 20, signal);
    return call("runColdStart", coldStart).finally(close);
  };
  const scenarios = chooseScenarios(createLibraryScenarios({ runColdStart }), options);
  return runScenarios(scenarios, startSampler, options, observer);
}
