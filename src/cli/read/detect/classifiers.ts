// Field classifiers. They classify text by its apparent type; parse/number.ts parses numbers.

/** A digit of any script, after up to three signs, quotes or format characters: `23x`, `($5)`, `-.5`. */
const STARTS_AS_NUMBER = /^[-+\u2212=("'.,$\p{Cf}]{0,3}\p{Nd}/u;
/** Digits with any group or decimal separators, and perhaps a sign, Excel's quotes or an exponent. */
const NUMBER = /^[-+=']?"?\.?\d(?:[\d.,_'\u2019\u00a0\u2009\u202f\ufffd]| (?=\d{3}))*(?:e[-+]?\d+)?"?$/i;
/** What people, Excel, pandas, R, numpy and databases write for a value they lack. */
const MISSING =
  /^(?:[-?.]|tbd|undefined|nil|missing|n\.a\.|\(null\)|\[null\]|[-+]?(?:nan|inf|infinity)|nat?|<na>|n\/a|#n\/?[a-z]|null|none|\\n|#[a-z/0]+[!?]|#{3,})$/i;
const SPACE_OR_DELIMITER_IN_DIGITS = / |\d[-/.]\d/;
/** `1,5` or `-1.234,5` */
const WITH_DECIMAL_COMMA = /^-?[\d.]+,\d+$/;
const INTEGER_WITH_DECIMAL_COMMA = /^\s*\d+,(?:0+|\d+e[-+]?\d+)\s*$/i;
const ONLY_RULING = /^[-+|: ]*$/;
const TWO_LETTERS = /\w\w/;
/** After a pivot, pandas may write `2020.0`. */
const YEAR_FORMAT = /^\d{4}(\.0)?$/;
/** `{"`, `{}`, or a `{` that ends its line. */
const OPENS_OBJECT = /^\s*\{\s*(?:["}]|$)/;
/** `[{`, `[[3`, or a line of `[` and numbers or nulls; but not `[n]`, nor R's `[1] 239`. */
const OPENS_ARRAY = /^\[\s*(?:\{|\[\s*[\d"{]|\]?$|(?:"?\d|null)[\d\s.,"nul]*\]?$)/;
const FIELD_AFTER_ARRAY = /\][\t,;| ]+\d/;
const FIELD_AFTER_JSON = /\}\t+\S/;

/** Nothing but a number, integer or not: `239`, `2.5`, `23,900`, but not `23x`. */
export const isNumber = (field = ""): boolean => NUMBER.test(field);

export const mayBeYear = (value: number): boolean => value >= 1900 && value <= 2099 && Number.isInteger(value);

export const isYear = (field: string): boolean => YEAR_FORMAT.test(field) && mayBeYear(Number(field));

export const isMissing = (field = ""): boolean => MISSING.test(field);

/** A value is a field that is meant as a number, valid or not: `239`, `23x`, `NaN`, even `2024 results`. */
export const isValue = (field = ""): boolean => STARTS_AS_NUMBER.test(field) || isMissing(field);

/** An empty field, or a value that is not a preamble line: `23x` or `NaN`, but not `2024-05-01` or `2024 results`. */
export const isPlainValue = (field: string): boolean =>
  field === "" || isNumber(field) || (isValue(field) && !SPACE_OR_DELIMITER_IN_DIGITS.test(field));

export const hasDecimalComma = (field: string): boolean => WITH_DECIMAL_COMMA.test(field);

/** What a semicolon file of one column holds, though it has no semicolon to show for it: `239,00`, `2,39E+02`. */
export const isDecimalCommaRow = (text: string): boolean => INTEGER_WITH_DECIMAL_COMMA.test(text);

/** As PowerShell, sqlite3 and psql draw it. */
export function isUnderline(text: string, textAbove: string): boolean {
  if (!ONLY_RULING.test(text)) return false;
  // `n / -` has a missing value, but PowerShell pads its one dash under a name of one letter: `  n /   -`.
  const isUnderSingleLetters = text.includes(" -") && !TWO_LETTERS.test(textAbove);
  return text.includes("--") || isUnderSingleLetters;
}

/** An object of several lines counts too, so that it is refused for not being on one. A field of a TSV does not. */
export const startsLikeObject = (text: string): boolean => OPENS_OBJECT.test(text) && !FIELD_AFTER_JSON.test(text);

export const startsLikeArray = (text: string): boolean =>
  OPENS_ARRAY.test(text.trim()) && !FIELD_AFTER_ARRAY.test(text);
