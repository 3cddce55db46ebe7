import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { BREAKDOWN_TITLE, type BreakdownStep, listBreakdownSteps } from "../report/breakdown.js";
import type { Run } from "../results/run.js";

/** Renders the speedup breakdown. */
export function renderChart(run: Run): string {
  const steps = listBreakdownSteps(run);
  if (steps.length === 0) throw new Error("--chart needs a run that has the whole table's scenario");
  const formatLabel = ({ contender, figures, step }: BreakdownStep): string =>
    `${contender}: ${figures}${step && `; ${step}`}`;
  const svg = Plot.plot({
    document: parseHTML("<!doctype html><html></html>").document,
    style: { background: "white", color: "#1c2128", fontSize: "13px" },
    width: 800,
    height: 24 + steps.length * 46,
    margin: 12,
    ariaLabel: BREAKDOWN_TITLE,
    x: { axis: null },
    y: { axis: null, domain: steps.map(({ contender }) => contender), padding: 0 },
    marks: [
      Plot.barX(steps, { x: "bar", y: "contender", fill: "#2f7fd6", insetTop: 22, insetBottom: 6 }),
      Plot.text(steps, { y: "contender", text: formatLabel, frameAnchor: "left", dy: -11 }),
    ],
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  return `${svg.outerHTML}\n`;
}
