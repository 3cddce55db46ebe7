import { writeFileSync } from "node:fs";
import { Writable } from "node:stream";
import { setFlagsFromString } from "node:v8";
import { Sampler, type WorkloadFactory } from "../timing/sampler.js";
import { serveParent } from "./child.js";
import { createThreadClock } from "./usage.js";

/** Makes this process a Sampler that also has `extraMethods`. */
export function serveSampler(createWorkload: WorkloadFactory, extraMethods = {}): void {
  // Without this flag, V8 keeps a long loop in OSR code for hundreds of calls, which biases results toward the package.
  if (process.versions.v8?.includes("node")) setFlagsFromString("--osr-to-tierup=1000000");
  // Node's own streams may write later, and would lose that text when the process is killed.
  const stream = new Writable({ write: (chunk, _, done) => done(void writeFileSync(2, chunk)) });
  Object.defineProperties(process, { stdout: { value: stream }, stderr: { value: stream } });
  const sampler = new Sampler(createWorkload, createThreadClock());
  serveParent(Object.assign(sampler, extraMethods), () => process.kill(process.pid, "SIGKILL"));
}
