// The number formats of the manual, read from whole files.

import { describe, expect, test } from "vitest";
import { readFile } from "../support/read";

const count = { game: "count" };

describe("number formats", () => {
  const readField = (text, separator) => readFile(`id${separator}n\n1${separator}${text}\n`);

  test.each([
    ...[
      "+23900",
      "0023900",
      "23900.0",
      "23900.",
      "2.39E4",
      "2.39e+04",
      "2.3900E+04",
      "2.390000000000000000e+04",
      "239000e-1",
      ".239e5",
    ].map((text) => [text, ","]),
    ...['"23,900"', '"23,900.00"', "23\u00a0900", "23\u202f900", "23'900", "23_900", "23 900", '="23900"'].map(
      (text) => [text, ","],
    ),
    ...["23900,0", "2,3900E+04", "23.900,00", "23900,000"].map((text) => [text, ";"]),
    ['"23,900"', "\t"],
    ['" 23,900 "', "\t"],
  ])("%s is 23900 between %j", (text, separator) => {
    expect(readField(text, separator)).toMatchObject({ queries: [23_900], error: undefined });
  });

  test.each(["1.000.000", '"1,000,000"', '"10,00,000"', "1.00e+06"])("%s is a million", (text) => {
    expect(readField(text, ",").queries).toEqual([1e6]);
  });

  test.each([
    ["1.000", ","],
    ["23.900", ","],
    ["23,900", ","],
    ["23,900", "\t"],
    ["23,900", ";"],
    ['"1,000"', ";"],
    ["1.000", ";"],
  ])("%s is ambiguous between %j", (text, separator) => {
    expect(readField(text, separator)).toMatchObject({
      queries: [],
      error: expect.stringMatching(/^line 2: .*ambiguous/),
    });
  });

  test.each([
    ...["239.5", "239.00000000000000000001", "1e-1", "0", "0.0", "-239", "\u2212239", "10000000001", "1e999999999999"],
    ...["0x10", "Infinity", "NaN", "1e", "e5", ".", "2 39", "1.2.3", "239%", "23²", "1,234.567,8"],
  ])("%s is rejected", (text) => {
    const { queries, error } = readField(text, ";");
    expect(queries).toEqual([]);
    expect(error).toBe(`line 2: n must be an integer from 1 to 10000000000, but is "${text}"`);
  });

  test("2⁵³ + 1 is not rounded into range, on the fast path or off it", () => {
    for (const goal of ["9007199254740992", "9007199254740993", "9007199254740991.4"]) {
      expect(readFile(`3,9007199254740991,1\n3,${goal},1\n`, count)).toMatchObject({
        queries: [[3, Number.MAX_SAFE_INTEGER, 1]],
        error: expect.stringContaining(goal),
      });
    }
  });

  test.each([
    ["2.390000000000000000e+02", 239],
    ["1.000e+03", 1000],
    ["0.5e+01", 5],
    ["9.999999999e+09", 9_999_999_999],
    ["239.", 239],
    ...["2.3900001e+02", "2.39e+01", "2.39e+0", "2.39e+020", "2.39e-02", "1.000", "239.01"].map((text) => [text, null]),
  ])("%s below the first row is %s", (text, value) => {
    expect(readFile(`id,n\n1,5\n2,${text}\n3,7\n`, { continueOnError: true }).queries).toEqual([5, value, 7]);
  });

  test.each(["2.39E+04", "1E+05", "1.23457E+09", "1.23457e+09", "1.000e+06", "1.234567e+09"])(
    "%s may have been rounded",
    (text) => {
      const error = expect.stringMatching(/^line 2: .*rounded/);
      for (const file of [`5\n${text}\n7\n`, `{"n":5}\n{"n":${text}}\n`])
        expect(readFile(file)).toMatchObject({ queries: [5], error });
    },
  );

  test("an exponent that is exact gets no warning", () => {
    const file = "1e+05\n1.234567E7\n1.23457e+05\n1.23e+09\n1.23457e9\n2.39E+02\n";
    const queries = [1e5, 12_345_670, 123_457, 1_230_000_000, 1_234_570_000, 239];
    expect(readFile(file)).toMatchObject({ queries, warnings: [], error: undefined });
  });
});
