// Runs in a new process or worker, and times the package from before its import.

import type { Backend } from "winning-move";
import { fillRampSkipTable } from "../baselines/textbook.js";
import type { Sample } from "../results/run.js";
import { WALL_CLOCK } from "../timing/clock.js";
import { computeHash } from "./workload.js";

export interface ColdStart {
  /** "ramp-skip" is statically imported, so its load is not timed. With "none", only the import is timed. */
  backend: Backend | "ramp-skip" | "none";
  /** Only `positions[0]` is timed; the others are for validation. If empty, the entire table is timed. */
  positions: number[];
}

export interface ColdStartResult extends Sample {
  /** The answer for each position, or the table's checksum if `positions` is empty. */
  answers: number[];
}

export async function runColdStart(
  { backend, positions: [n, ...others] }: ColdStart,
  { now } = WALL_CLOCK,
): Promise<ColdStartResult> {
  const start = now();
  if (backend === "ramp-skip") {
    const table = new Int32Array(1_000_001);
    fillRampSkipTable(table);
    return { ms: now() - start, answers: [computeHash(table)] };
  }
  const { TakeSubstringGame } = await import("winning-move");
  const imported = now();
  if (backend === "none") return { ms: imported - start, answers: [] };
  const game = new TakeSubstringGame({ backend, limit: Math.max(n ?? 0, 1_000_000) });
  const constructed = now();
  const answer = n ? game.winningMove(n) : game.table();
  const answered = now();
  return {
    ms: answered - start,
    phasesMs: { import: imported - start, compile: constructed - imported, answer: answered - constructed },
    answers: typeof answer === "number" ? [answer, ...game.winningMoveBatch(others)] : [computeHash(answer)],
  };
}
