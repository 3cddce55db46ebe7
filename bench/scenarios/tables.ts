// The scenarios that fill the substring game's table, with warm code.

import { fillRampSkipTable, fillSlicingTable, fillTextbookTable, fillTunedTable } from "../baselines/textbook.js";
import { PLAIN_FILL, RAMP_SKIP, RAMP_SKIP_WASM, SLICING, TEXTBOOK, TUNED, TUNED_WASM } from "../names/contenders.js";
import { getTableName } from "../names/scenarios.js";
import { createControlTable, createPackageTable, createPlainFill, createWasmTable } from "../workloads/tables.js";
import { type Contender, createContender, createForBackends, createScenario, markAsYardstick } from "./scenario.js";

export const TABLE_SCENARIOS = [1000, 10_000, 100_000, 1e6].map((last) =>
  createScenario(
    getTableName(last),
    createForBackends((backend) => createPackageTable(backend, last)),
    createContender(RAMP_SKIP_WASM, () => createWasmTable("rampSkip", last)),
    createContender(RAMP_SKIP, () => createControlTable(fillRampSkipTable, last)),
    createContender(TUNED_WASM, () => createWasmTable("tuned", last)),
    createContender(TUNED, () => createControlTable(fillTunedTable, last)),
    createContender(TEXTBOOK, () => createControlTable(fillTextbookTable, last)),
    { ...createContender(SLICING, () => createControlTable(fillSlicingTable, last)), isSlow: last === 1e6 },
    markAsYardstick(createContender(PLAIN_FILL, () => createPlainFill(last))),
  ),
);

/** A unit of time: one warm textbook fill of the entire table. */
export const TEXTBOOK_FILL: Contender = {
  name: TEXTBOOK,
  yardstick: true,
  workload: `${getTableName(1e6)}: ${TEXTBOOK}`,
};
