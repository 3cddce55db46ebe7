import { type ExportedAddress, instantiate } from "../backends/module.js";
import { Chunk } from "../batch/chunk.js";
import { NO_ROWS } from "../batch/operation.js";
import type { CountKernel } from "./kernel.js";

interface Exports extends Record<"ADDS" | "GOALS" | "NEXTS" | "ANSWERS" | "INVALID_ROWS", ExportedAddress> {
  memory: WebAssembly.Memory;
  validateAndEvaluate(
    addType: number,
    goalType: number,
    nextType: number,
    rowCount: number,
    misereOffset: number,
    losingAnswer: number,
    isTurnsLeft: boolean,
  ): number;
}

/** Wraps the kernel in assembly/count/. */
export function createWasmKernel(module: WebAssembly.Module): CountKernel {
  const { memory, ADDS, GOALS, NEXTS, ANSWERS, INVALID_ROWS, validateAndEvaluate } = instantiate<Exports>(module);
  const { buffer } = memory;
  const chunks = [ADDS, GOALS, NEXTS].map(({ value }) => new Chunk(buffer, value));
  const [adds, goals, nexts] = chunks as [Chunk, Chunk, Chunk];
  const [answersAddress, invalidRowsAddress] = [ANSWERS.value, INVALID_ROWS.value];
  return {
    chunks,
    // An invalid row costs this kernel little, but a large goal would need a slower division.
    placeholders: [1, 1, 1],
    validateChunk({ misereOffset, losingAnswer }) {
      const invalidCount = validateAndEvaluate(
        adds.elementType,
        goals.elementType,
        nexts.elementType,
        adds.rowCount,
        misereOffset,
        losingAnswer ?? 0,
        losingAnswer === undefined,
      );
      return invalidCount > 0 ? new Int32Array(buffer, invalidRowsAddress, invalidCount) : NO_ROWS;
    },
    evaluateChunk: ({ losingAnswer }) =>
      losingAnswer === undefined
        ? new Float64Array(buffer, answersAddress, adds.rowCount)
        : new Int32Array(buffer, answersAddress, adds.rowCount),
  };
}
