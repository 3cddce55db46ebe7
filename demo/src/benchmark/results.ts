// Renders a finished run: the summary, the speedup breakdown and the table of times.

import { type BreakdownStep, listBreakdownSteps } from "../../../bench/report/breakdown.js";
import { formatChange, formatTime } from "../../../bench/report/format.js";
import { formatSpread } from "../../../bench/report/run.js";
import { listWarnings, summarizeRun } from "../../../bench/report/summary.js";
import { estimateRatioToFirst } from "../../../bench/results/ratios.js";
import { getContenderLabel, type Run } from "../../../bench/results/run.js";
import { createElement, createStrong, createTable, createTableRow } from "../dom.js";

const INTERVAL_CAPTION =
  "Contenders take turns, and each ratio is taken round by round, so it is not the quotient of two times below. The brackets hold the true ratio 95 times in 100. A wide range is marked as noisy.";
const CHART_CAPTION =
  "Every bar times the same job: the table to 1,000,000, once the code is warm. A longer bar is faster. Each has its time, its speed against the first, and the one change that led to it.";

function renderStep({ contender, figures, step, bar }: BreakdownStep): HTMLElement {
  const barElement = createElement("div", "bar");
  barElement.style.width = `${100 * bar}%`;
  return createElement(
    "li",
    "",
    createStrong(contender),
    `: ${figures}`,
    barElement,
    createElement("div", "step", step),
  );
}

function renderTimesTable(run: Run): HTMLDetailsElement {
  const rows = run.measurements.flatMap((entry) => {
    const ratio = estimateRatioToFirst(run, entry);
    const time = createElement("div", "time", `${formatTime(entry.medianMs)} ${formatSpread(entry)}`);
    const figures = createElement("div", "", time, ratio ? formatChange(ratio) : "");
    const row = createTableRow(entry.yardstick ? "yardstick" : "", [getContenderLabel(entry), figures]);
    if (ratio) return [row];
    return [createElement("tr", "", Object.assign(createElement("th", "", entry.scenario), { colSpan: 2 })), row];
  });
  const times = createTable("", ["Contender", "Time, and against the first in its group"], rows);
  return Object.assign(createElement("details", "", createElement("summary", "", "Every scenario"), times), {
    open: true,
  });
}

function renderSection([title, items]: [string, string[]]): HTMLElement[] {
  const list = createElement("ul", "", ...items.map((item) => createElement("li", "", item)));
  return items.length > 0 ? [createElement("h2", "", title), list] : [];
}

export function renderRun(run: Run): HTMLElement[] {
  return [
    ...listWarnings(run).map((line) => createElement("p", "notice", line)),
    ...summarizeRun(run).flatMap(renderSection),
    createElement("p", "rules", INTERVAL_CAPTION),
    createElement("h2", "", "What makes it fast"),
    createElement("p", "rules", CHART_CAPTION),
    createElement("ol", "breakdown", ...listBreakdownSteps(run).map(renderStep)),
    renderTimesTable(run),
  ];
}
