import { CHUNK_ROWS, SEGMENT_SIZE } from "../../../assembly/constants.js";
import { type ExportedAddress, instantiate } from "../../backends/module.js";
import { Chunk } from "../../batch/chunk.js";
import type { RowIndices } from "../../batch/operation.js";
import type { Kernel } from "./kernel.js";
import { createLookup, type Lookup } from "./lookup.js";

interface Exports
  extends Pick<
    Kernel,
    "solveNextSegment" | "tabulateNextSegment" | "search" | "countLosingPositions" | "findNthLosingPosition" | "clear"
  > {
  memory: WebAssembly.Memory;
  POSITIONS: ExportedAddress;
  ANSWERS: ExportedAddress;
  TABLE: ExportedAddress;
  flattenTable(): void;
  isLosingPosition(n: number): number;
  findMaxPosition(elementType: number, rowCount: number, minPosition: number): number;
  replaceInvalidRows(elementType: number, rowCount: number, limit: number): number;
  evaluateChunk(elementType: number, rowCount: number, maxPosition: number): void;
  evaluateRange(first: number, last: number): number;
  listLosingPositions(first: number, last: number): number;
}

/** Wraps the WASM kernel compiled from assembly/outcomes/. */
export class WasmKernel implements Kernel {
  readonly chunk: Chunk;
  readonly #exports: Exports;
  /** Reads the kernel's table directly from JS, because a call into WASM would cost more than the lookup. */
  #lookup!: Lookup;
  #words!: Int32Array;
  #losingPositions!: Float64Array;
  #answers!: Int32Array;

  constructor(module: WebAssembly.Module) {
    this.#exports = instantiate(module);
    this.chunk = new Chunk(this.#exports.memory.buffer, this.#exports.POSITIONS.value);
    this.#createMemoryViews();
  }

  solveNextSegment(upTo: number): number {
    const solvedEnd = this.#exports.solveNextSegment(upTo);
    if (solvedEnd < 0) throw new Error("the WASM memory cannot grow");
    // `memory.grow` detaches every view of the old buffer.
    if (this.#words.length === 0) this.#createMemoryViews();
    return solvedEnd;
  }

  tabulateNextSegment(upTo: number): number {
    return this.#exports.tabulateNextSegment(upTo);
  }

  flattenTable(): Lookup {
    this.#exports.flattenTable();
    return this.#lookup;
  }

  search(n: number): number {
    return this.#exports.search(n);
  }

  isLosingPosition(n: number): boolean {
    return this.#exports.isLosingPosition(n) > 0;
  }

  findMaxPosition(minPosition: number): number {
    return this.#exports.findMaxPosition(this.chunk.elementType, this.chunk.rowCount, minPosition);
  }

  replaceInvalidRows(limit: number): RowIndices {
    return this.#answers.slice(0, this.#exports.replaceInvalidRows(this.chunk.elementType, this.chunk.rowCount, limit));
  }

  evaluateChunk(maxPosition: number): Int32Array {
    const { elementType, rowCount } = this.chunk;
    this.#exports.evaluateChunk(elementType, rowCount, maxPosition);
    return this.#answers.subarray(0, rowCount);
  }

  evaluateRange(first: number, last: number, out: Int32Array, outIndex: number): void {
    const start = this.#exports.evaluateRange(first, last) >> 2;
    out.set(this.#words.subarray(start, start + last - first + 1), outIndex);
  }

  listLosingPositions(first: number, last: number, out: Float64Array, outIndex: number): number {
    const count = this.#exports.listLosingPositions(first, last);
    if (count > 0) out.set(this.#losingPositions.subarray(0, count), outIndex);
    return count;
  }

  countLosingPositions(upTo: number): number {
    return this.#exports.countLosingPositions(upTo);
  }

  findNthLosingPosition(k: number): number {
    return this.#exports.findNthLosingPosition(k);
  }

  clear(): void {
    this.#exports.clear();
  }

  #createMemoryViews(): void {
    const exports = this.#exports;
    const { buffer } = exports.memory;
    this.#words = new Int32Array(buffer);
    this.#lookup = createLookup(new Int32Array(buffer, exports.TABLE.value));
    this.#losingPositions = new Float64Array(buffer, exports.POSITIONS.value, SEGMENT_SIZE);
    this.#answers = new Int32Array(buffer, exports.ANSWERS.value, CHUNK_ROWS);
    this.chunk.attachBuffer(buffer, exports.POSITIONS.value);
  }
}
