// Runs for tests that measure nothing. `recorded/` holds real ones of the table scenario: one from each of the
// first two releases, and four with a user's solver, which in `half-speed` does its work twice.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseResults } from "../../bench/results/json";
import { summarizeRounds } from "../../bench/timing/runner";

export const TABLE = "table to 1,000,000";

export const getRecordedPath = (name) => fileURLToPath(new URL(`recorded/${name}.json`, import.meta.url));

export const readRecordedRun = (name) => parseResults(readFileSync(getRecordedPath(name), "utf8")).runs[0];

/** `times` has each contender's time in each round. One number stands for nine rounds within 2% of it. */
export function createRun(times, scenario = TABLE) {
  const measurements = Object.entries(times).map(([name, time], index) => {
    const jittered = (round) => time * (0.98 + ((round * (index + 1)) % 5) / 100);
    const rounds = Array.isArray(time) ? time : Array.from({ length: 9 }, (_, round) => jittered(round));
    return summarizeRounds(
      scenario,
      { name },
      rounds.map((ms) => [{ ms }]),
    );
  });
  return { runtime: "Node 26", cpu: "some CPU", quick: false, clock: "wall", independentRounds: true, measurements };
}

/** Returns `run` with each time multiplied by `getFactor(contender, round)`. */
export function scaleTimes(run, getFactor) {
  const measurements = run.measurements.map((entry) => {
    const rounds = entry.roundsMs.map((ms, round) => [{ ms: ms * getFactor(entry.contender, round) }]);
    return { ...entry, ...summarizeRounds(entry.scenario, { name: entry.contender }, rounds) };
  });
  return { ...run, measurements };
}
