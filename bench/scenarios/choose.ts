import { isControlCase, needsWasm } from "../names/contenders.js";
import { CORE_SCENARIOS } from "../names/scenarios.js";
import type { Measurement } from "../results/run.js";
import type { Contender, Scenario } from "./scenario.js";

export interface RunOptions {
  /** Selects the scenarios whose names contain this text. The default is the core set. */
  filter?: string | undefined;
  quick: boolean;
  /** The exact number of rounds. */
  rounds?: number | undefined;
}

/** The options are invalid, or contradict each other. */
export class UsageError extends Error {}

/** Case and digit grouping are ignored, so `1000000` matches `1,000,000`. */
export function matchesFilter(name: string, filter = ""): boolean {
  const normalize = (text: string): string => text.toLowerCase().replace(/(?<=\d),(?=\d)/g, "");
  return normalize(name).includes(normalize(filter));
}

/** Throws if `filter` matches none of `names`. */
export function checkFilter(names: string[], filter: string): void {
  if (names.some((name) => matchesFilter(name, filter))) return;
  throw new UsageError(`No scenario's name contains "${filter}". They are: ${[...new Set(names)].join("; ")}`);
}

export function chooseScenarios(scenarios: Scenario[], { filter }: RunOptions): Scenario[] {
  if (filter === undefined) return scenarios.filter(({ name }) => CORE_SCENARIOS.includes(name));
  const names = scenarios.map(({ name }) => name);
  checkFilter(names, filter);
  return scenarios.filter(({ name }) => matchesFilter(name, filter));
}

/** Omits each scenario that is left with no contender. */
function filterContenders(scenarios: Scenario[], isKept: (entry: Contender, scenario: string) => boolean): Scenario[] {
  return scenarios
    .map(({ name, contenders }) => ({ name, contenders: contenders.filter((entry) => isKept(entry, name)) }))
    .filter(({ contenders }) => contenders.length > 0);
}

export function omitWasm(scenarios: Scenario[], fallbackReason: string): Scenario[] {
  const kept = filterContenders(scenarios, (entry, scenario) => !needsWasm(scenario, entry.name, entry.userSolver));
  if (kept.length === 0) throw new Error(`These scenarios need WASM, which does not run: ${fallbackReason}`);
  return kept;
}

/** Keeps the contenders in `overLimit`, and the control cases of their scenarios. */
export function selectForExtraRounds(scenarios: Scenario[], overLimit: Measurement[]): Scenario[] {
  return filterContenders(scenarios, ({ name, isSlow }, scenario) => {
    const names = overLimit.filter((entry) => entry.scenario === scenario).map(({ contender }) => contender);
    return names.includes(name) || (names.length > 0 && isControlCase(name) && !isSlow);
  });
}
