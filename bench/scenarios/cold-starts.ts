// The scenarios that start a process or a worker for each sample.

import { EMPTY_PACKAGE, RAMP_SKIP } from "../names/contenders.js";
import { FIRST_TABLE, getColdStartName, getReachName } from "../names/scenarios.js";
import type { ColdStart, ColdStartResult } from "../workloads/cold-start.js";
import { TABLE_CHECKSUM } from "../workloads/reference.js";
import { checkAnswer, describePosition } from "../workloads/workload.js";
import { BACKENDS, type Contender, createScenario, type Scenario } from "./scenario.js";
import { TEXTBOOK_FILL } from "./tables.js";

export interface ColdStarter {
  runColdStart(coldStart: ColdStart): Promise<ColdStartResult>;
  /** Times the import of a package that has no code, if the platform has packages. */
  importEmptyPackage?: () => Promise<ColdStartResult>;
}

/** Computed by a brute-force solver. */
type KnownAnswer = [n: number, answer: number];

const COLD_START_CASES: KnownAnswer[] = [
  [239, 9],
  [999_999, 99_999],
  [1_000_000, 100_000],
];

export const LARGE_CASE: KnownAnswer = [473_570_446, 473];

/** Each power of ten, with a position below it that lies in no ramp. */
// biome-ignore format: a row for each scenario
const REACH_CASES: [KnownAnswer, KnownAnswer][] = [
  [[1e7, 1e6], [7_483_020, 748]],
  [[1e8, 1e7], [18_123_352, 18]],
  [[1e9, 1e8], LARGE_CASE],
  [[1e10, 1e9], [2_812_170_748, 17_074]],
];

export function createColdScenarios({ runColdStart, importEmptyPackage: takeSample }: ColdStarter): Scenario[] {
  /** Times the position `expected[0]`, or the entire table if `expected` is empty. */
  const createColdContender = (name: string, backend: ColdStart["backend"], expected: KnownAnswer[]): Contender => ({
    name,
    takeSample: async () => {
      const { answers, ...timing } = await runColdStart({ backend, positions: expected.map(([n]) => n) });
      if (expected.length === 0 && answers[0] !== TABLE_CHECKSUM) throw new Error("its table is wrong");
      for (const [row, [n, answer]] of expected.entries()) checkAnswer(describePosition(n), answers[row], answer);
      return timing;
    },
  });
  const createForBackends = (...expected: KnownAnswer[]): Contender[] =>
    BACKENDS.map(([backend, name]) => createColdContender(name, backend, expected));
  const emptyPackage: Contender[] = takeSample ? [{ name: EMPTY_PACKAGE, yardstick: true, takeSample }] : [];
  return [
    createScenario(FIRST_TABLE, createForBackends(), createColdContender(RAMP_SKIP, "ramp-skip", [])),
    ...COLD_START_CASES.map((known) =>
      createScenario(getColdStartName(known[0]), createForBackends(known), TEXTBOOK_FILL, emptyPackage),
    ),
    ...REACH_CASES.map((known) =>
      createScenario(getReachName(known[0][0]), createForBackends(...known), TEXTBOOK_FILL),
    ),
  ];
}
