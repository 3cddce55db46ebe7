import { createHash } from "node:crypto";
import { afterEach, expect, test, vi } from "vitest";
import { TakeSubstringGame } from "winning-move";
import { fillRampSkipTable, fillSlicingTable, fillTextbookTable, fillTunedTable } from "../../bench/baselines/textbook";
import * as counts from "../../bench/workloads/counts";
import * as large from "../../bench/workloads/large";
import * as queries from "../../bench/workloads/queries";
import {
  computeReferenceGrundyTable,
  computeReferenceMisereTable,
  computeReferenceTable,
  REFERENCES,
} from "../../bench/workloads/reference";
import * as tables from "../../bench/workloads/tables";

const WORKLOADS = { ...counts, ...large, ...queries, ...tables };

afterEach(() => vi.restoreAllMocks());

test.each([
  [computeReferenceTable, "6989f52420170d7ea61401a6c315184aba426747d6a7d97d6e17d27544227bef"],
  [computeReferenceGrundyTable, "e7a7b8ee0f5df3c6b045b3ebfda152d431e7f0a122dd801f8286db54b307952a"],
  [computeReferenceMisereTable, "3f7aa3e37b6aad79947c82a4d667a4f66f36eced788a60fb8caacb90c952ec41"],
  [REFERENCES.turnsLeft, "a1ec47d9c081b642f04a61db207d66894b49eda0f96fbba46fb0bb2486c62934"],
])("reference %# has the known checksum", (reference, checksum) => {
  const answers = `${reference().subarray(1).join("\n")}\n`;
  expect(createHash("sha256").update(answers).digest("hex")).toBe(checksum);
});

// No length is a multiple of an unrolled loop's step.
test.each([
  ...[fillTextbookTable, fillTunedTable, fillRampSkipTable, fillSlicingTable].map((fill) => [
    "createControlTable",
    [fill, 23_905],
  ]),
  ...["tuned", "rampSkip"].map((method) => ["createWasmTable", [method, 1e6]]),
  ...[
    {},
    { arrayType: "array of bigint", invalidEvery: 100 },
    { goalOffset: 2 ** 53 - 2000, method: "turnsLeft", misere: true },
    { maxAdd: 7, method: "grundy" },
    { method: "strongestMove" },
  ].map((options) => ["createCountBatch", ["wasm", 1007, options]]),
  ["createPlainFill", [11]],
  ["createBareBatch", [1007]],
  ["createBareCounts", [1007]],
  ["createCountCalls", [1007]],
  ["createPackageTable", ["wasm", 1000]],
  ["createBatch", ["wasm", 1007, { arrayType: "plain array" }]],
  ["createBatchWithLargeRow", ["wasm", 1007, [7_483_020, 748]]],
  ["createRange", ["wasm", 1_000_001, 5000]],
  ["createCountAndNth", ["wasm", 20]],
  ["createBatch", ["wasm", 500_001, { misere: true }]],
  ["createTurnsLeft", ["js", [239, 63]]],
  ["createBatch", ["wasm", 1007, { method: "strongestMove", clearsCache: true }]],
  ["createSingleCalls", ["js", 1007, "grundy"]],
  ["createAllWinningMoves", ["wasm", 1007]],
  ["createBatch", ["wasm", 1007, { arrayType: "array of bigint", invalidEvery: 100 }]],
  ["createLosingList", ["wasm", 7]],
  ["createNewArray", [3]],
  ["createLargeBatch", ["wasm", 3e6, 5000]],
])("%s %j fails its check until it has run", (factoryName, args) => {
  const workload = WORKLOADS[factoryName](...args);
  expect(workload.check).toThrow("but it gave none");
  workload.run();
  expect(workload.check).not.toThrow();
});

test("above the table, a wrong answer breaks the rules if it is sampled, and the checksum if not", () => {
  const { winningMoveRange } = TakeSubstringGame.prototype;
  const runWithWrongRow = (row) => {
    vi.spyOn(TakeSubstringGame.prototype, "winningMoveRange").mockImplementation(function (first, last, out) {
      winningMoveRange.call(this, first, last, out)[row] += 2;
    });
    const workload = WORKLOADS.createRange("js", 1_000_001, 5000);
    workload.run();
    return workload;
  };
  expect(runWithWrongRow(499).check).toThrow("position 1000500");
  expect(runWithWrongRow(7).getChecksum()).not.toBe(runWithWrongRow(-1).getChecksum());
});
