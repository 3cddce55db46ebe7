// Both ends of a Connection to a child process.

import { type ChildProcess, type ForkOptions, fork } from "node:child_process";
import { getErrorMessage } from "../../src/validation/errors.js";
import { type Connection, createConnection, dispatchRequest, type Reply, type Request } from "../timing/connection.js";

type StopChild = (child: ChildProcess) => void;

// Under `node --watch`, this variable would make each child send messages of its own among its replies.
const { WATCH_REPORT_DEPENDENCIES: isWatched, ...env } = process.env;
// A `.ts` solver in a package with no "type" would print this warning in every round.
const NODE_OPTIONS = `${env.NODE_OPTIONS ?? ""} --disable-warning=MODULE_TYPELESS_PACKAGE_JSON`;

/** Makes `node --watch` restart the run when the module at `url` changes, though only a child loads it. */
export function watchModule(url: string): void {
  if (isWatched) process.send?.({ "watch:import": [url] });
}

/** Closing the connection calls `stop`, and waits for the process to exit. */
export function connectToChild<Api>(script: string, stop: StopChild, options: ForkOptions): Connection<Api> {
  const child = fork(script, [String(process.pid)], { env, stdio: ["ignore", "pipe", "pipe", "ipc"], ...options });
  // Keeps a user solver's output out of the report.
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk: Buffer) => process.stderr.write(chunk));
  const exit = new Promise<Reply>((resolve) => {
    child.on("error", (error) => resolve({ error: `its process failed: ${getErrorMessage(error)}` }));
    child.on("close", (status, signal) => resolve({ error: `its process ended with ${signal ?? `status ${status}`}` }));
    // "close" waits for the rest of the output. A process that a solver started may keep the pipes open indefinitely.
    child.on("exit", () => setTimeout(() => child.stdio.map((stream) => stream?.destroy()), 1000).unref());
  });
  const exchange = (request: Request): Promise<Reply> => {
    if (child.connected) child.send(request);
    return Promise.race([exit, new Promise<Reply>((resolve) => child.once("message", resolve))]);
  };
  return createConnection(exchange, async () => {
    stop(child);
    await exit;
  });
}

/** A sampler is killed, because it may be in the middle of a call that never returns. */
export const startSampler = <Api>(script: string): Connection<Api> =>
  connectToChild(script, (child) => child.kill("SIGKILL"), { env: { ...env, NODE_OPTIONS } });

/** Answers the parent's calls of `api`. `onDisconnect` runs when the parent closes the connection, or ends in any way. */
export function serveParent(api: object, onDisconnect: () => void): void {
  process.on("message", async (request: Request) => {
    const reply = await dispatchRequest(api, request);
    if (process.connected) process.send?.(reply);
  });
  process.on("disconnect", onDisconnect);
  // The parent may have ended while this process was loading.
  if (!process.connected) onDisconnect();
}
