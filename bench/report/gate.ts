// --max-slowdown: whether a run may pass a build.

import { needsWasm } from "../names/contenders.js";
import { type Change, listChanges } from "../results/changes.js";
import { isBounded } from "../results/estimate.js";
import { getFullName, listAbsentFrom, listDisturbed, listScenariosOnlyIn, type Run } from "../results/run.js";
import { abbreviateList, formatChange, formatList, joinParagraphs } from "./format.js";

export interface Verdict {
  /** A run that cannot be judged does not pass. */
  outcome: "passed" | "slower" | "not judged";
  text: string;
  /** Why it cannot be judged. */
  blockingReasons: string[];
}

/** Names the user solvers that `savedRun` lacks, altogether or in a scenario that it has. */
function listUnsavedSolvers(savedRun: Run, run: Run): string[] {
  const [absent, savedNames] = [listAbsentFrom(savedRun, run), savedRun.measurements.map((entry) => entry.contender)];
  const solvers = run.measurements.filter(({ userSolver }) => userSolver);
  return solvers.filter((entry) => absent.includes(entry) || !savedNames.includes(entry.contender)).map(getFullName);
}

/** It passes only if every median is within the limit, and is slower only if a whole interval is above it. */
export function judgeRun(savedRun: Run, run: Run, limit: number): Verdict {
  const changes = listChanges(savedRun, run);
  const judged = changes.filter(({ slowdown }) => isBounded(slowdown));
  const unbounded = changes.filter(({ slowdown }) => !isBounded(slowdown) && !slowdown.isDisturbed);
  const blockingReasons = [
    ...listAbsentFrom(run, savedRun).map((entry) => `${getFullName(entry)} is in the saved run, but not in this one`),
    ...listUnsavedSolvers(savedRun, run).map((name) => `${name} is not in the saved run; save one with that --against`),
    ...unbounded.map(({ current }) => `${getFullName(current)} has too few rounds for an interval, or a time of 0`),
  ];
  for (const [label, eitherRun] of Object.entries({ "the saved run": savedRun, "this run": run })) {
    const names = listDisturbed(eitherRun).filter((name) => changes.some(({ current }) => current.scenario === name));
    if (names.length > 0)
      blockingReasons.push(`other work disturbed ${label}, so take it again: ${abbreviateList(names)}`);
  }
  const hadWasm = savedRun.measurements.some((entry) => needsWasm(entry.scenario, entry.contender, entry.userSolver));
  if (hadWasm && run.fallbackReason) blockingReasons.unshift(`WASM does not run: ${run.fallbackReason}`);
  if (changes.length === 0) blockingReasons.push("there is nothing to judge, as the two runs share no contender");

  const slower = judged.filter(({ slowdown }) => slowdown.low > limit);
  const inconclusive = judged.filter(({ slowdown }) => slowdown.value > limit && slowdown.low <= limit);
  // An inconclusive change of another contender does not block a certain slowdown.
  const isSlower = slower.length > 0 && blockingReasons.length === 0;
  const formatEntry = (change: Change): string =>
    `${getFullName(change.current)}, ${formatChange(change.slowdown, [limit])}`;
  for (const change of inconclusive) {
    blockingReasons.push(`${formatEntry(change)}, may be over the limit of ${limit}×: take more rounds, with --rounds`);
  }
  const hasPassed = blockingReasons.length + slower.length === 0;
  const text = joinParagraphs([
    formatList("Not in the saved run, and so not judged:", listScenariosOnlyIn(run, savedRun)),
    formatList(`FAILED: surely more than ${limit}× slower:`, slower.map(formatEntry)),
    hasPassed ? `Passed: no contender's median is more than ${limit}× slower.` : "",
  ]);
  return { outcome: hasPassed ? "passed" : isSlower ? "slower" : "not judged", text, blockingReasons };
}
