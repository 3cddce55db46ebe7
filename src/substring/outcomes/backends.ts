import type { Backends } from "../../backends/choose.js";
import source from "../../generated/outcomes.js";
import { JsKernel } from "./js/kernel.js";
import { Solver } from "./solver.js";
import { WasmKernel } from "./wasm.js";

export const OUTCOME_BACKENDS: Backends<Solver> = {
  source,
  startWasm: (module) => new Solver(() => new WasmKernel(module)),
  startJs: () => new Solver(() => new JsKernel()),
};
