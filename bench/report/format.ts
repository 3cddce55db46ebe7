import { type Estimate, invertEstimate, isBounded, isPositive, isTooNoisy } from "../results/estimate.js";

const MAX_DIGITS = 3;

/** Never uses exponent notation. */
function formatNumber(value: number, digits = MAX_DIGITS): string {
  return value.toLocaleString("en-US", { minimumSignificantDigits: digits, maximumSignificantDigits: digits });
}

/** The decimal exponent of the first significant digit. */
const getExponent = (value: number): number => Math.floor(Math.log10(value));

/** Rounds to a multiple of 10 ** `exponent`, keeping 1 to 3 significant digits, plus `extra`. */
function formatRounded(exponent: number, extra: number, value: number, round: (value: number) => number): string {
  const keptExponent = Math.min(Math.max(exponent, getExponent(value) + 1 - MAX_DIGITS), getExponent(value)) - extra;
  // Without toPrecision, 1.1 / 0.1 would be rounded up to 12.
  const steps = round(Number((value / 10 ** keptExponent).toPrecision(12)));
  return formatNumber(steps * 10 ** keptExponent, Math.min(String(steps).length, MAX_DIGITS + extra));
}

/**
 * Such as "160× (140 to 190)": it ends at the first uncertain digit, and its interval is rounded outward. It gets more
 * digits if rounding would carry a figure across 1 or one of the `limits` by which it is judged, or make it look noisy.
 */
export function formatEstimate(estimate: Estimate, unit = "×", limits: number[] = []): string {
  const { value, low, high } = estimate;
  if (!isPositive(value)) return "unknown, as a time is 0";
  const reason = estimate.isDisturbed ? "disturbed" : "too few rounds";
  if (!isBounded(estimate)) return `${formatNumber(value, 2)}${unit} (${reason})`;
  const exponent = getExponent((high - low) / 2);
  const compareWithLimits = (figure: number): boolean[] => [1, ...limits].map((limit) => figure > limit);
  const getVerdict = ([value = 0, low = 0, high = 0]: number[]): string =>
    String([isTooNoisy({ value, low, high }), [value, low, high].map(compareWithLimits)]);
  for (let extra = 0; ; extra++) {
    const round = (figure: number, roundToInteger: (value: number) => number): string =>
      formatRounded(exponent, extra, figure, roundToInteger);
    const shown = [round(value, Math.round), round(low, Math.floor), round(high, Math.ceil)];
    const agrees = getVerdict(shown.map((text) => Number(text.replaceAll(",", "")))) === getVerdict([value, low, high]);
    const interval = `${shown[1]} to ${shown[2]}${isTooNoisy(estimate) ? ", noisy" : ""}`;
    if (agrees || extra === MAX_DIGITS) return `${shown[0]}${unit} (${interval})`;
  }
}

/** Whether the ratio's interval contains 1, or its value rounds to 1.0. */
export function isAboutEqual(ratio: Estimate): boolean {
  return Math.max(ratio.value, 1 / ratio.value) < 1.05 || (isBounded(ratio) && ratio.low <= 1 && ratio.high >= 1);
}

/** Formats a ratio of times with its direction. A ratio that is judged against `limits` always shows its value. */
export function formatChange(ratio: Estimate, limits?: number[]): string {
  if (!limits && isAboutEqual(ratio)) return formatEstimate(ratio, "").replace(/^\S+/, "about as fast");
  const isFaster = ratio.value < 1;
  return formatEstimate(isFaster ? invertEstimate(ratio) : ratio, isFaster ? "× faster" : "× slower", limits);
}

/** Such as "4.2× faster (4.0 to 4.5) than", or "about as fast as". */
export const formatComparative = (ratio: Estimate): string =>
  isAboutEqual(ratio) ? "about as fast as" : `${formatChange(ratio)} than`;

export function abbreviateList(names: string[]): string {
  return names.slice(0, 3).join("; ") + (names.length > 3 ? `; and ${names.length - 3} more` : "");
}

export function formatTime(ms: number): string {
  if (ms >= 1000) return `${formatNumber(ms / 1000)} s`;
  if (ms >= 1) return `${formatNumber(ms)} ms`;
  return ms >= 0.001 ? `${formatNumber(ms * 1000)} µs` : `${formatNumber(ms * 1e6)} ns`;
}

export function formatPhases(phasesMs: Record<string, number>): string[] {
  return Object.entries(phasesMs).map(([phase, ms]) => `${phase} ${formatTime(ms)}`);
}

/** A Markdown table, padded so that it reads well in a terminal too. Empty if there are no rows. */
export function formatTable(header: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const formatRow = (cells: string[]): string =>
    `| ${widths.map((width, column) => (cells[column] ?? "").padEnd(width)).join(" | ")} |`;
  return [header, widths.map((width) => "-".repeat(width)), ...rows].map(formatRow).join("\n");
}

/** Empty if there are no items. */
export function formatList(title: string, items: string[]): string {
  return items.length > 0 ? [title, ...items].join("\n- ") : "";
}

export const joinParagraphs = (paragraphs: string[]): string => paragraphs.filter(Boolean).join("\n\n");
