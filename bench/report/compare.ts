// --compare: formats the changes since a saved run.

import { isControlCase } from "../names/contenders.js";
import { type Change, listChanges, pairMeasurements } from "../results/changes.js";
import { isTooNoisy } from "../results/estimate.js";
import { getContenderLabel, getFullName, listAbsentFrom, listScenariosOnlyIn, type Run } from "../results/run.js";
import { abbreviateList, formatChange, formatList, formatTable, formatTime, joinParagraphs } from "./format.js";

/** Smaller changes are not listed: the same code can drift by this factor between two runs. */
const MIN_CHANGE = 1.15;

const isBeyondNoise = ({ slowdown }: Change): boolean => slowdown.low > MIN_CHANGE || slowdown.high < 1 / MIN_CHANGE;

/** A change above `gateLimit` is left out of the noisy ones, as the gate names it. */
export function formatComparison(savedRun: Run, run: Run, gateLimit = Infinity): string {
  const sharedCount = pairMeasurements(savedRun, run).length;
  const removed = formatList("Only in the saved run, and so not compared:", listScenariosOnlyIn(savedRun, run));
  if (sharedCount === 0) return joinParagraphs(["Nothing can be compared: the runs share no scenario.", removed]);
  const changes = listChanges(savedRun, run);
  const isNoisy = ({ slowdown }: Change): boolean => isTooNoisy(slowdown) && !(slowdown.value > gateLimit);
  const noisy = changes.filter((change) => !isBeyondNoise(change) && isNoisy(change)).map(({ current }) => current);
  const rows = changes.filter(isBeyondNoise).map(({ saved, current, slowdown }) => {
    const times = [saved.medianMs, current.medianMs].map(formatTime);
    return [current.scenario, getContenderLabel(current), ...times, formatChange(slowdown, [MIN_CHANGE, gateLimit])];
  });
  const added = listAbsentFrom(savedRun, run).filter(({ contender }) => !isControlCase(contender));
  const isSameEnvironment = savedRun.runtime === run.runtime && savedRun.cpu === run.cpu;
  return joinParagraphs([
    `${rows.length} of ${sharedCount} shared measurements changed beyond the noise.`,
    isSameEnvironment ? "" : `The saved run is from another environment: ${savedRun.runtime} on ${savedRun.cpu}.`,
    savedRun.clock === run.clock ? "" : "The two runs were timed by different clocks.",
    savedRun.quick ? "The saved run is a quick run, with too few samples to trust. Save a new one." : "",
    savedRun.independentRounds
      ? ""
      : "The saved run's rounds shared a process, so its intervals are too narrow. Save a new one.",
    formatTable(["Scenario", "Contender", "Before", "Now", "Change, against the control cases"], rows),
    noisy.length > 0
      ? `These intervals are wide enough to hide a change: ${abbreviateList(noisy.map(getFullName))}`
      : "",
    formatList("Not in the saved run, and so not compared:", added.map(getFullName)),
    removed,
  ]);
}
