import { formatInteger } from "./dom.js";

/** The largest position for the map, Grundy values and strongest play. */
export const MILLION = 1_000_000;

/** A user-facing message that says why a text is invalid. */
export class ParseError {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

/** Matches `23900` or `23,900`, with an optional fraction of zeros. Captures the integer part. */
const DECIMAL_PATTERN = /^\+?(\d+|[1-9]\d{0,2}(?:[,\s_'’]\d{3})+)(?:\.0*)?$/;
const EXPONENT_PATTERN = /^\+?\d+(?:\.(\d+))?e\+?(\d+)$/i;
const DOT_GROUPED_PATTERN = /^\+?[1-9]\d{0,2}(\.\d{3})+$/;

function parseNumber(text: string): number {
  const integerPart = DECIMAL_PATTERN.exec(text)?.[1];
  if (integerPart) return Number(integerPart.replace(/\D/g, ""));
  const [, fraction = "", exponent] = EXPONENT_PATTERN.exec(text) ?? [];
  return fraction.length <= Number(exponent) ? Number(text) : Number.NaN;
}

/** Reads `23900`, `23,900`, `23 900`, `23900.0` and `2.39e4` alike. */
export function parseInteger(input: string, min: number, max: number): number | ParseError {
  const text = input.trim();
  const quoted = `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
  if (DOT_GROUPED_PATTERN.test(text)) {
    return new ParseError(`A point can mark a fraction, so ${quoted} is unclear. For thousands, leave it out.`);
  }
  const value = parseNumber(text);
  if (value >= min && value <= max) return value;
  return new ParseError(
    `Enter a whole number from ${formatInteger(min)} to ${formatInteger(max)}${text && `, not ${quoted}`}.`,
  );
}
