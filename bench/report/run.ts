// Formats one run as text and Markdown tables.

import { estimateRatioToFirst } from "../results/ratios.js";
import { getContenderLabel, type Measurement, type Run } from "../results/run.js";
import { BREAKDOWN_TITLE, listBreakdownSteps } from "./breakdown.js";
import { formatChange, formatList, formatPhases, formatTable, formatTime, joinParagraphs } from "./format.js";
import { listWarnings, summarizeRun } from "./summary.js";

function formatDetails({ phasesMs = {}, peakMB }: Measurement): string {
  return [...formatPhases(phasesMs), ...(peakMB === undefined ? [] : [`${Math.round(peakMB)} MB`])].join(", ");
}

/** Half the range between the quartiles, as a percentage of the median. */
export function formatSpread({ samples, lowMs, medianMs, highMs }: Measurement): string {
  return samples > 1 && medianMs > 0 ? `±${Math.round((50 * (highMs - lowMs)) / medianMs)}%` : "";
}

function formatTimesTable(run: Run): string {
  const rows = run.measurements.map((entry) => {
    const ratio = estimateRatioToFirst(run, entry);
    const [scenario, change] = ratio ? ["", formatChange(ratio)] : [entry.scenario, ""];
    const [label, time] = [getContenderLabel(entry), formatTime(entry.medianMs)];
    return [scenario, label, time, formatSpread(entry), change, formatDetails(entry)];
  });
  return formatTable(["Scenario", "Contender", "Median", "Spread", "Against the scenario's first", "Details"], rows);
}

const BAR_LENGTH = 30;

function formatBreakdownTable(run: Run): string {
  const formatBar = (fraction: number): string => "█".repeat(fraction * BAR_LENGTH) || "▏";
  const rows = listBreakdownSteps(run).map((step) => [step.contender, formatBar(step.bar), step.figures, step.step]);
  return formatTable([BREAKDOWN_TITLE, "Speed", "Time, and gain in all", "What changed, and its gain"], rows);
}

export function formatRun(run: Run): string {
  return joinParagraphs([
    [`${run.runtime} on ${run.cpu}`, ...listWarnings(run)].join("\n"),
    ...summarizeRun(run).map(([title, items]) => formatList(`${title}:`, items)),
    formatBreakdownTable(run),
    formatTimesTable(run),
  ]);
}
