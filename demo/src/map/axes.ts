// The labels beside the map. A cell's position is its row's label plus its column's.

import { createElement, formatInteger } from "../dom.js";
import { SIDE } from "./bitmap.js";
import type { Viewport } from "./viewport.js";

const STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500];
const MAX_LABELS = 5;
/** The space that a label needs along its axis, in ems. */
const COLUMN_LABEL_EMS = 3.8;
const ROW_LABEL_EMS = 1.5;

/** Returns the smallest step, in cells, at which labels do not overlap at the user's font size. */
function getLabelStep(axis: HTMLElement, pixels: number, labelEms: number, span: number): number {
  const maxLabelCount = pixels / (labelEms * Number.parseFloat(getComputedStyle(axis).fontSize));
  return STEPS.find((step) => span / step <= Math.min(maxLabelCount, MAX_LABELS)) ?? SIDE;
}

/** Labels every multiple of `step` on an axis that runs from `start` for `span` cells. */
function createLabels(
  start: number,
  span: number,
  step: number,
  formatLabel: (count: number) => string,
): HTMLElement[] {
  const labels = [];
  for (let count = Math.ceil(start / step) * step; count <= start + span; count += step) {
    const label = createElement("span", "", formatLabel(Math.abs(count))); // the ceiling may be -0
    label.style.setProperty("--at", `${((count - start) / span) * 100}%`);
    labels.push(label);
  }
  return labels;
}

export function drawAxes(columns: HTMLElement, rows: HTMLElement, { corner: [left, top], span }: Viewport): void {
  const columnStep = getLabelStep(columns, columns.clientWidth, COLUMN_LABEL_EMS, span);
  const rowStep = getLabelStep(rows, rows.clientHeight, ROW_LABEL_EMS, span);
  // A label is centred on its cell. Columns count from 1, and rows from 0.
  columns.replaceChildren(...createLabels(left + 0.5, span, columnStep, (column) => `+${column}`));
  rows.replaceChildren(...createLabels(top - 0.5, span, rowStep, (row) => formatInteger(row * SIDE)));
}
