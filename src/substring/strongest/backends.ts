import { MOVE_BITS, MOVE_MASK } from "../../../assembly/constants.js";
import type { Backends } from "../../backends/choose.js";
import source from "../../generated/strongest.js";
import { type Field, type TableKernel, TableSolver } from "../tables/solver.js";
import { createWasmTableKernel } from "../tables/wasm.js";
import { JsStrongestKernel } from "./js.js";

export const STRONGEST_MOVE: Field = { shift: 0, mask: MOVE_MASK };
export const TURNS_LEFT: Field = { shift: MOVE_BITS, mask: -1 };

/** Normal and misère play need separate tables. A table that is never filled uses no resident memory. */
type SolverPair = [normal: TableSolver, misere: TableSolver];

function createSolverPair(createKernel: (misere: boolean) => TableKernel): SolverPair {
  return [new TableSolver(createKernel(false)), new TableSolver(createKernel(true))];
}

export const STRONGEST_BACKENDS: Backends<SolverPair> = {
  source,
  startWasm: (module) => createSolverPair((misere) => createWasmTableKernel(module, Int32Array, misere)),
  startJs: () => createSolverPair((misere) => new JsStrongestKernel(misere)),
};
