// The number parser against an oracle that states the documented formats as regular expressions, and computes in BigInt.

import { expect, test } from "vitest";
import { AMBIGUOUS, MAYBE_ROUNDED, NOT_INTEGER, NumberParser } from "../../src/cli/read/parse/number";
import { fc } from "../support/checks";
import { getFuzzOptions } from "../support/fuzz";
import { readFile } from "../support/read";

const TOO_LARGE = 2 ** 53;

function scaleDigits(digits, exponent) {
  const scale = 10n ** BigInt(Math.min(Math.abs(exponent), 200));
  if (exponent >= 0) return Number(BigInt(digits) * scale);
  return BigInt(digits) % scale === 0n ? Number(BigInt(digits) / scale) : NOT_INTEGER;
}

function parseByOracle(original, syntax) {
  const normalized = original
    .replace(/[\u00a0\u2009\u202f]/g, " ")
    .replace(/(?<=\d)\u2019/g, "'")
    .trim();
  const text = normalized.replace(/^'(.*)|^=(""?)(.*)\2$/, "$1$3").replace(/^\+/, "");
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(text) || (/^[1-9]\d{0,2},\d{3}$/.test(text) && syntax === "plain")) return AMBIGUOUS;
  const grouped = /^([1-9]\d{0,2}([., '_])\d{3}(?:\2\d{3})*|[1-9]\d?(?:(,)\d\d)+,\d{3})(?:([.,])(\d*))?$/.exec(text);
  if (grouped && grouped[4] !== (grouped[2] ?? grouped[3])) {
    const fraction = grouped[5] ?? "";
    return scaleDigits(grouped[1].replace(/\D/g, "") + fraction, -fraction.length);
  }
  const [, integer = "", fraction = "", marker, exponent = "0"] =
    /^(\d*)(?:[.,](\d*))?(?:([eE])([-+]?\d+))?$/.exec(text) ?? [];
  const digits = integer + fraction;
  if (digits === "") return NOT_INTEGER;
  const shift = Number(exponent) - fraction.length;
  const mayBeRounded = exponent.startsWith("+") && shift > 0 && (marker === "E" || digits.length >= 4);
  return mayBeRounded ? MAYBE_ROUNDED : scaleDigits(digits, shift);
}

test("any text has the oracle's value", async () => {
  const pieces = fc.constantFrom(
    ..."0123..,, '_+-",
    "00",
    "000",
    "239",
    ",900",
    ".000",
    ",00",
    " 500",
    "e",
    "e+",
    "E+",
    "e-",
    "\u00a0",
    "\u202f",
    "\u2019",
    "x",
    "9007199254740991",
  );
  const wrappers = fc.constantFrom("%", "%", "%", "1%", "23%", '="%"', '=""%""', '="%', "'%", "\t%\u2009");
  let [caseCount, integerCount] = [0, 0];
  const property = fc.property(
    fc.array(pieces, { maxLength: 6 }),
    wrappers,
    fc.constantFrom("plain", "comma-groups"),
    (parts, wrapper, syntax) => {
      const text = wrapper.replace("%", parts.join(""));
      // The digits around the range must not be read.
      const bytes = Buffer.from(`1${text}0`);
      const value = new NumberParser().parse(bytes, 1, bytes.length - 1, syntax);
      expect(Math.min(value, TOO_LARGE)).toBe(Math.min(parseByOracle(text, syntax), TOO_LARGE));
      caseCount++;
      if (value > 0) integerCount++;
    },
  );
  await fc.assert(property, getFuzzOptions(20_000));
  expect(integerCount / caseCount).toBeGreaterThan(0.1);
});

test.each([
  [
    ["239,00", "239,000", "566,0"],
    [239, null, 566],
  ],
  [
    ["23,900", "239,00", "1,000,000"],
    [23_900, null, 1e6],
  ],
  [
    ["1,5", "23,900"],
    [null, null],
  ],
  [
    ["23.900,00", "23,900.00", "239.0"],
    [23_900, null, 239],
  ],
])("a comma keeps its first meaning in the column %j", (values, expected) => {
  const file = `id,n\n${values.map((value) => `1,"${value}"\n`).join("")}`;
  expect(readFile(file, { continueOnError: true }).queries).toEqual(expected);
});

test("each column has its own meaning of the comma", () => {
  expect(readFile('maxAdd,goal,next\n"3,0","20,000",1\n', { game: "count" }).queries).toEqual([[3, 20_000, 1]]);
});

test.each([
  [{}, [null, null, 239]],
  [{ column: 1, hasHeader: true }, [null, null, 239]],
  [{ column: "id,n" }, [1239, null, 239]],
])("under a header with a comma, one column read with %j gives %j", (options, expected) => {
  expect(readFile('"id,n"\n"1,239"\n"2,00"\n239\n', { ...options, continueOnError: true }).queries).toEqual(expected);
});
