// Draws the visible part of the bitmap. Lengths are in device pixels, unless stated otherwise.

import { type Bitmap, getTextColour, LOST, SIDE, toCssColour } from "./bitmap.js";
import { getCellCentre, getPositionAt, MAX_ZOOM, type Point, type Viewport } from "./viewport.js";

interface DrawContext {
  context: CanvasRenderingContext2D;
  view: Viewport;
  /** The sides of the canvas and of a cell. */
  size: number;
  cell: number;
}

function getCanvasCentre({ view, cell }: DrawContext, n: number): Point {
  const [[x, y], [left, top]] = [getCellCentre(n), view.corner];
  return [(x - left) * cell, (y - top) * cell];
}

/** A losing multiple of this starts a ramp of ten rows or more, which contains no other losing position. */
const DOT_INTERVAL = 10_000;
/** In CSS pixels. */
const DOT_SIZE = 3;

/** Downsampling skips cells, and would drop the isolated losing position at the start of a long ramp. */
function drawIsolatedLosingPositions(drawContext: DrawContext, bitmap: Bitmap): void {
  const { context, view, size, cell } = drawContext;
  const dot = Math.round(DOT_SIZE * devicePixelRatio);
  if (cell >= dot) return;
  const getDotOffset = (centre: number): number => Math.min(Math.round(centre - dot / 2), size - dot);
  context.fillStyle = toCssColour(LOST);
  for (let n = DOT_INTERVAL; n <= SIDE * SIDE; n += DOT_INTERVAL) {
    if (bitmap.getColour(n) !== LOST || !view.isVisible(n)) continue;
    const [x, y] = getCanvasCentre(drawContext, n);
    context.fillRect(getDotOffset(x), getDotOffset(y), dot, dot);
  }
}

function drawNumbers({ context, view, cell }: DrawContext, bitmap: Bitmap): void {
  const [left, top] = view.corner;
  context.font = `${cell * 0.32}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.strokeStyle = "#8888";
  context.lineWidth = cell / 80;
  for (let row = Math.floor(top); row < top + view.span; row++) {
    for (let column = Math.floor(left); column < left + view.span; column++) {
      const n = getPositionAt([column, row]);
      const [x, y] = [(column - left) * cell, (row - top) * cell];
      context.fillStyle = getTextColour(bitmap.getColour(n));
      const value = bitmap.values[n];
      context.fillText(value === -1 ? "lost" : String(value), x + cell / 2, y + cell / 2, cell * 0.9);
      context.strokeRect(x, y, cell, cell);
    }
  }
}

function drawMarker(drawContext: DrawContext, selected: number): void {
  const { context, cell } = drawContext;
  const box = Math.max(cell, 10 * devicePixelRatio);
  const [x, y] = getCanvasCentre(drawContext, selected);
  for (const [colour, width] of [
    ["#000000", 5],
    ["#ffffff", 3],
  ] as const) {
    context.strokeStyle = colour;
    context.lineWidth = width * devicePixelRatio;
    context.strokeRect(x - box / 2, y - box / 2, box, box);
  }
}

/** The smallest cell that fits its number, in CSS pixels. */
const MIN_LABELLED_CELL_SIZE = 26;

export function drawMap(canvas: HTMLCanvasElement, bitmap: Bitmap, view: Viewport, selected: number): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  // The browser would drop lines from a canvas with more pixels than it has on the screen.
  const size = Math.max(1, Math.floor(canvas.getBoundingClientRect().width * devicePixelRatio));
  if (canvas.width !== size) Object.assign(canvas, { width: size, height: size });
  const cell = size / view.span;
  const drawContext = { context, view, size, cell };
  const [left, top] = view.corner;

  // Smoothing would blend a yellow losing cell and its blue neighbours into grey.
  context.imageSmoothingEnabled = false;
  context.drawImage(bitmap.image, -left * cell, -top * cell, SIDE * cell, SIDE * cell);
  drawIsolatedLosingPositions(drawContext, bitmap);
  if (cell >= MIN_LABELLED_CELL_SIZE * devicePixelRatio || view.zoom === MAX_ZOOM) drawNumbers(drawContext, bitmap);
  drawMarker(drawContext, selected);
}
