import { type Backends, chooseBackend } from "../backends/choose.js";
import source from "../generated/count.js";
import type { Backend } from "../validation/options.js";
import { createJsKernel } from "./js.js";
import type { CountKernel } from "./kernel.js";
import { createWasmKernel } from "./wasm.js";

const COUNT_BACKENDS: Backends<CountKernel> = { source, startWasm: createWasmKernel, startJs: createJsKernel };

/** In a new process, JS answers a shorter batch in less time than the WASM kernel takes to compile. */
const MIN_WASM_ROWS = 2048;

export function getKernel(backend: Backend | "auto", rowCount: number): CountKernel {
  if (backend !== "js" && COUNT_BACKENDS.wasm) return COUNT_BACKENDS.wasm;
  const requested = backend === "auto" && rowCount < MIN_WASM_ROWS ? "js" : backend;
  // Calling `chooseBackend` every time would add a tenth to a short batch.
  return (requested === "js" && COUNT_BACKENDS.js) || chooseBackend(COUNT_BACKENDS, requested).solver;
}
