// Workloads that start from an empty cache.

import { type Backend, TakeSubstringGame } from "winning-move";
import baselines from "../../src/generated/baselines.js";
import { computeReferenceGrundyTable, computeReferenceTable, TABLE_LENGTH } from "./reference.js";
import { createFillWorkload, createOutput, describePosition, type Workload } from "./workload.js";

export function createControlTable(fill: (out: Int32Array) => void, last: number): Workload {
  const out = createOutput(last + 1);
  return createFillWorkload(out, computeReferenceTable().subarray(0, last + 1), describePosition, () => fill(out));
}

/** Copying the table out is timed, as the package's is. */
export function createWasmTable(method: "tuned" | "rampSkip", last: number): Workload {
  const module = new WebAssembly.Module(Uint8Array.from(atob(baselines), (char) => char.charCodeAt(0)));
  const exports = new WebAssembly.Instance(module).exports as Record<typeof method, (length: number) => void> &
    WebAssembly.Exports;
  const [memory, offset] = [exports.memory as WebAssembly.Memory, exports.TABLE as WebAssembly.Global];
  const table = new Int32Array(memory.buffer, offset.value, last + 1);
  return createControlTable((out) => {
    exports[method](last + 1);
    out.set(table);
  }, last);
}

export function createPackageTable(backend: Backend, last: number): Workload {
  const game = new TakeSubstringGame({ backend });
  const first = last + 1 === TABLE_LENGTH ? 0 : 1;
  const out = createOutput(last + 1 - first);
  const refill = (): void => {
    TakeSubstringGame.clearCache();
    if (first === 0) game.table(out);
    else game.winningMoveRange(first, last, out);
  };
  const expected = computeReferenceTable().subarray(first, last + 1);
  return createFillWorkload(out, expected, (row) => describePosition(first + row), refill);
}

/** Lower bound for a table: fills an array of the same length with a constant. */
export function createPlainFill(last: number): Workload {
  const out = createOutput(last + 1);
  return createFillWorkload(out, new Int32Array(last + 1).fill(1), describePosition, () => out.fill(1));
}

export function createGrundyTable(fill: (out: Uint8Array) => unknown): Workload {
  // No Grundy value in the table is this large.
  const out = new Uint8Array(TABLE_LENGTH).fill(0xff);
  return createFillWorkload(out, computeReferenceGrundyTable(), describePosition, () => fill(out));
}

export function createPackageGrundy(backend: Backend): Workload {
  const game = new TakeSubstringGame({ backend });
  return createGrundyTable((out) => {
    TakeSubstringGame.clearCache();
    game.grundyTable(out);
  });
}

export function createTurnsLeft(backend: Backend, [n, turns]: [number, number]): Workload {
  const [game, out] = [new TakeSubstringGame({ backend }), createOutput(1)];
  const run = (): void => {
    TakeSubstringGame.clearCache();
    out[0] = game.turnsLeft(n);
  };
  return createFillWorkload(out, [turns], () => describePosition(n), run);
}
