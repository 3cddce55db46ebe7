import { expect, test } from "vitest";
import { chooseBackend } from "../../../src/backends/choose";
import { GRUNDY_BACKENDS, GRUNDY_VALUE } from "../../../src/substring/grundy/backends";
import { OUTCOME_BACKENDS } from "../../../src/substring/outcomes/backends";
import { BACKENDS } from "../../support/checks";

test.each(BACKENDS)("a solver on %s rejects solveUpTo(n) beyond its capacity, and stays usable", (backend) => {
  const outcomes = chooseBackend(OUTCOME_BACKENDS, backend).solver;
  const grundy = chooseBackend(GRUNDY_BACKENDS, backend).solver;
  for (const n of [Infinity, Number.NaN, 1e10 + 1]) expect(() => outcomes.solveUpTo(n)).toThrow(RangeError);
  for (const n of [Infinity, Number.NaN, 1e6 + 1]) expect(() => grundy.solveUpTo(n)).toThrow(RangeError);
  expect([outcomes.getAnswer(239), grundy.getAnswer(239, GRUNDY_VALUE)]).toEqual([9, 4]);
});
