import { getErrorMessage } from "../validation/errors.js";
import type { Backend } from "../validation/options.js";
import { compile, type KernelSource, NO_WASM_MESSAGE } from "./module.js";

/** A solver factory for each backend, and the cached solvers, which all game instances share. */
export interface Backends<Solver> {
  source: KernelSource;
  startWasm(module: WebAssembly.Module): Solver;
  startJs(): Solver;
  wasm?: Solver;
  js?: Solver;
}

export interface BackendChoice<Solver> {
  backend: Backend;
  solver: Solver;
  fallbackReason?: string | undefined;
}

/** Shared by all kernels, so that `"auto"` attempts compilation only once in a runtime that rejects WASM. */
let wasmFailureReason: string | undefined;

/** Returns the shared solver in `backends` for the `requested` backend, creating it on first use. */
export function chooseBackend<Solver>(backends: Backends<Solver>, requested: Backend | "auto"): BackendChoice<Solver> {
  // A missing `WebAssembly` global is not cached, because Node lacks it only while building a snapshot.
  let failureReason = typeof WebAssembly === "undefined" ? NO_WASM_MESSAGE : wasmFailureReason;
  if (!backends.wasm && (requested === "wasm" || (requested === "auto" && failureReason === undefined))) {
    try {
      backends.wasm = backends.startWasm(compile(backends.source));
      wasmFailureReason = undefined;
    } catch (cause) {
      failureReason = getErrorMessage(cause);
      if (failureReason !== NO_WASM_MESSAGE) wasmFailureReason = failureReason;
      if (requested === "wasm") throw new Error(`The "wasm" backend cannot start: ${failureReason}`, { cause });
    }
  }
  if (backends.wasm && requested !== "js") return { backend: "wasm", solver: backends.wasm };
  backends.js ??= backends.startJs();
  return { backend: "js", solver: backends.js, fallbackReason: requested === "auto" ? failureReason : undefined };
}

/**
 * If Node is building a startup snapshot, registers `callback` to run on deserialization, when WebAssembly is
 * available.
 */
export function onSnapshotRestore(callback: () => void): void {
  const snapshot = globalThis.process?.getBuiltinModule?.("node:v8")?.startupSnapshot;
  if (snapshot?.isBuildingSnapshot()) snapshot.addDeserializeCallback(callback);
}
