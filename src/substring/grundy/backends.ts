import type { Backends } from "../../backends/choose.js";
import source from "../../generated/grundy.js";
import { type Field, TableSolver } from "../tables/solver.js";
import { createWasmTableKernel } from "../tables/wasm.js";
import { JsGrundyKernel } from "./js.js";

export const GRUNDY_VALUE: Field = { shift: 0, mask: -1 };

export const GRUNDY_BACKENDS: Backends<TableSolver> = {
  source,
  startWasm: (module) => new TableSolver(createWasmTableKernel(module, Uint8Array)),
  startJs: () => new TableSolver(new JsGrundyKernel()),
};
