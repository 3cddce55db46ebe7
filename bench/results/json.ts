// Writes and reads saved runs. A file from any release must stay readable.

import manifest from "../../package.json" with { type: "json" };
import { formatMismatch } from "../../src/validation/errors.js";
import { CONTROL_CASES, JS_BACKEND, WASM } from "../names/contenders.js";
import { getTableName } from "../names/scenarios.js";
import type { Measurement, Run } from "./run.js";

const FORMAT_VERSION = 1;

export function serializeResults(runs: Run[]): string {
  const results = { version: FORMAT_VERSION, packageVersion: manifest.version, date: new Date().toISOString(), runs };
  return `${JSON.stringify(results, null, 2)}\n`;
}

function checkField(isValid: boolean, path: string, expected: string, value: unknown): void {
  if (!isValid) throw new Error(`invalid results file: ${formatMismatch(path, expected, value)}`);
}

function parseMeasurement(entry: Measurement, path: string): Measurement {
  for (const key of ["scenario", "contender"] as const)
    checkField(typeof entry?.[key] === "string", `${path}.${key}`, "a string", entry?.[key]);
  const { scenario, contender, medianMs, lowMs, highMs, roundsMs = [], phasesMs = {} } = entry;
  checkField(Array.isArray(roundsMs), `${path}.roundsMs`, "an array", roundsMs);
  checkField(phasesMs !== null, `${path}.phasesMs`, "an object", phasesMs);
  const timesByPrefix = { "": { medianMs, lowMs, highMs }, "roundsMs.": roundsMs, "phasesMs.": phasesMs };
  for (const [prefix, times] of Object.entries(timesByPrefix)) {
    for (const [key, time] of Object.entries(times))
      checkField(Number.isFinite(time) && time >= 0, `${path}.${prefix}${key}`, "a non-negative number", time);
  }
  // Older files do not mark user solvers, but no other unknown contender joins these scenarios.
  const takesUserSolvers = scenario === getTableName(1e6) || scenario.startsWith("substring");
  const isUserSolver = takesUserSolvers && ![WASM, JS_BACKEND, ...CONTROL_CASES].includes(contender);
  return { ...entry, roundsMs, ...(isUserSolver && { userSolver: true }) };
}

function parseRun(run: Run, path: string): Run {
  checkField(typeof run?.runtime === "string", `${path}.runtime`, "a string", run?.runtime);
  checkField(Array.isArray(run.measurements), `${path}.measurements`, "an array", run.measurements);
  const measurements = run.measurements.map((entry, row) => parseMeasurement(entry, `${path}.measurements[${row}]`));
  return { ...run, clock: run.clock ?? "wall", independentRounds: run.independentRounds ?? false, measurements };
}

/** Validates the file, and fills in the fields that older releases did not write. */
export function parseResults(text: string): { runs: Run[] } {
  const { version, runs, ...metadata }: { version: unknown; runs: Run[] } = JSON.parse(text) ?? {};
  checkField(version === FORMAT_VERSION, "version", `${FORMAT_VERSION}, as --json writes it`, version);
  checkField(Array.isArray(runs) && runs.length > 0, "runs", "an array of at least one run", runs);
  return { ...metadata, runs: runs.map((run, index) => parseRun(run, `runs[${index}]`)) };
}
