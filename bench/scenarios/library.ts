// The scenarios that time the library, on every platform.

import type { Backend } from "winning-move";
import { fillTextbookGrundyTable } from "../baselines/textbook.js";
import { NEW_ARRAY, TEXTBOOK_GRUNDY } from "../names/contenders.js";
import { formatCount, getCallsName } from "../names/scenarios.js";
import * as large from "../workloads/large.js";
import { createAllWinningMoves, createBatch, createSingleCalls } from "../workloads/queries.js";
import { createGrundyTable, createPackageGrundy, createTurnsLeft } from "../workloads/tables.js";
import type { Workload } from "../workloads/workload.js";
import { COUNT_SCENARIOS, SUBSTRING_SCENARIOS } from "./batches.js";
import { type ColdStarter, createColdScenarios } from "./cold-starts.js";
import { createContender, createForBackends, createScenario, markAsYardstick, type Scenario } from "./scenario.js";
import { TABLE_SCENARIOS, TEXTBOOK_FILL } from "./tables.js";

const compareBackends = (name: string, create: (backend: Backend) => Workload): Scenario =>
  createScenario(name, createForBackends(create), TEXTBOOK_FILL);

const QUERY_SCENARIOS = [
  ...SUBSTRING_SCENARIOS,
  ...COUNT_SCENARIOS,
  createScenario(
    "Grundy values to 1,000,000",
    createForBackends(createPackageGrundy),
    createContender(TEXTBOOK_GRUNDY, () => createGrundyTable(fillTextbookGrundyTable)),
  ),
  compareBackends("turnsLeft, n = 1,000,000", (backend) => createTurnsLeft(backend, [1e6, 13_815])),
  compareBackends("strongestMove batch of 1,000,000, from nothing solved", (backend) =>
    createBatch(backend, 1e6, { method: "strongestMove", clearsCache: true }),
  ),
  ...(["strongestMove", "turnsLeft"] as const).map((method) =>
    compareBackends(getCallsName(method, 1e6), (backend) => createSingleCalls(backend, 1e6, method)),
  ),
  compareBackends(getCallsName("allWinningMoves", 1e6), (backend) => createAllWinningMoves(backend, 1e6)),
  createScenario(
    "list of the losers up to 1,000,000,000",
    createForBackends((backend) => large.createLosingList(backend, 9)),
    markAsYardstick(createContender(NEW_ARRAY, () => large.createNewArray(9))),
    TEXTBOOK_FILL,
  ),
  ...[1_000_001, 123_000_000, 1_234_000_000].map((first) =>
    compareBackends(`range of 1,000,000 from ${formatCount(first)}`, (backend) =>
      large.createRange(backend, first, 1e6),
    ),
  ),
  compareBackends("batch of 1,000,000 up to 3,000,000,000", (backend) => large.createLargeBatch(backend, 3e9, 1e6)),
  compareBackends("losers up to 10,000,000,000: 1,000 calls each of count and nth", (backend) =>
    large.createCountAndNth(backend, 1000),
  ),
];

export const WARM_SCENARIOS = [...TABLE_SCENARIOS, ...QUERY_SCENARIOS];

export function createLibraryScenarios(coldStarter: ColdStarter): Scenario[] {
  return [...TABLE_SCENARIOS, ...createColdScenarios(coldStarter), ...QUERY_SCENARIOS];
}
