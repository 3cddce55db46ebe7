import { CHUNK_ROWS, FLOAT64, INT64 } from "../../../assembly/constants.js";
import { type ExportedAddress, instantiate } from "../../backends/module.js";
import type { TableKernel } from "./solver.js";

interface Exports {
  memory: WebAssembly.Memory;
  ROWS: ExportedAddress;
  ENTRIES: ExportedAddress;
  fill(first: number, end: number, misere: boolean): void;
  evaluateChunk(elementType: number, rowCount: number, shift: number, mask: number): void;
}

/**
 * Instantiates `module`, compiled from assembly/grundy/ or assembly/strongest/. Its memory never grows, so the views
 * stay valid.
 */
export function createWasmTableKernel(
  module: WebAssembly.Module,
  EntryArray: new (buffer: ArrayBuffer, byteOffset: number) => TableKernel["entries"],
  misere = false,
): TableKernel {
  const exports = instantiate<Exports>(module);
  const words = new Int32Array(exports.memory.buffer, exports.ROWS.value, CHUNK_ROWS * 2);
  return {
    entries: new EntryArray(exports.memory.buffer, exports.ENTRIES.value),
    fill: (first, end) => exports.fill(first, end, misere),
    evaluateChunk({ ints, elementType, rowCount }, { shift, mask }) {
      words.set(ints.subarray(0, elementType === FLOAT64 || elementType === INT64 ? rowCount * 2 : rowCount));
      exports.evaluateChunk(elementType, rowCount, shift, mask);
      return words.subarray(0, rowCount);
    },
  };
}
