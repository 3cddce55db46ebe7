import { pointer, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { SIDE } from "./bitmap.js";

/** At this zoom each cell shows its number, however small the screen. */
export const MAX_ZOOM = 128;
/** A press that moves further than this many pixels is a drag, not a click. */
const CLICK_TOLERANCE = 5;

export type Point = [x: number, y: number];

interface Handlers {
  onMove(): void;
  /** Called after a drag, a pinch or a wheel gesture. */
  onGestureEnd(): void;
  /** Should zoom by `factor`, about the cell that the first click or tap has selected. */
  onDoubleTap(factor: number): void;
}

function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

export function getCellCentre(n: number): Point {
  return [((n - 1) % SIDE) + 0.5, Math.floor((n - 1) / SIDE) + 0.5];
}

export function getPositionAt([x, y]: Point): number {
  return clamp(Math.floor(y), 0, SIDE - 1) * SIDE + clamp(Math.floor(x), 0, SIDE - 1) + 1;
}

/**
 * The visible square of the bitmap. Lengths are in cells. Gestures target an SVG whose view box has the bitmap's size,
 * so nothing here depends on the screen size.
 */
export class Viewport {
  readonly #surface: SVGSVGElement;
  readonly #gestures = zoom<SVGSVGElement, unknown>();

  constructor(surface: SVGSVGElement, { onMove, onGestureEnd, onDoubleTap }: Handlers) {
    this.#surface = surface;
    // A single touch scrolls the page while the whole map is visible.
    const scrollsPage = (event: TouchEvent): boolean => event.touches?.length === 1 && this.zoom === 1;
    this.#gestures
      .scaleExtent([1, MAX_ZOOM])
      .translateExtent([
        [0, 0],
        [SIDE, SIDE],
      ])
      .clickDistance(CLICK_TOLERANCE)
      .tapDistance(SIDE / 20)
      .touchable(true)
      .filter((event: MouseEvent & TouchEvent) => !event.button && !scrollsPage(event))
      .on("zoom", onMove)
      .on("end", ({ sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => sourceEvent && onGestureEnd());
    // d3 also calls this listener for the end of a double tap, which must then not become a double click as well.
    select(surface)
      .call(this.#gestures)
      .on("dblclick.zoom", (event: MouseEvent | TouchEvent) => {
        event.preventDefault();
        onDoubleTap(event.shiftKey ? 0.5 : 2);
      });
    // At the maximum zoom, further wheel events would scroll the page.
    surface.addEventListener("wheel", (event) => this.zoom > 1 && event.preventDefault(), { passive: false });
  }

  get zoom(): number {
    return zoomTransform(this.#surface).k;
  }

  get span(): number {
    return SIDE / this.zoom;
  }

  get corner(): Point {
    return zoomTransform(this.#surface).invert([0, 0]);
  }

  get centre(): Point {
    return zoomTransform(this.#surface).invert([SIDE / 2, SIDE / 2]);
  }

  getPositionUnder(event: MouseEvent): number {
    return getPositionAt(zoomTransform(this.#surface).invert(pointer(event, this.#surface)));
  }

  /** Centres the viewport on the point, clamped to the bitmap's bounds. */
  moveTo([x, y]: Point, requestedZoom = this.zoom): void {
    const scale = clamp(requestedZoom, 1, MAX_ZOOM);
    const span = SIDE / scale;
    const getOffset = (centre: number): number => clamp(centre - span / 2, 0, SIDE - span);
    this.#gestures.transform(select(this.#surface), zoomIdentity.scale(scale).translate(-getOffset(x), -getOffset(y)));
  }

  /** Zooms by `factor`, while `pivot` stays where it is on the screen. */
  zoomAbout([pivotX, pivotY]: Point, factor: number): void {
    const scale = clamp(this.zoom * factor, 1, MAX_ZOOM);
    const shrink = this.zoom / scale;
    const [x, y] = this.centre;
    this.moveTo([pivotX + (x - pivotX) * shrink, pivotY + (y - pivotY) * shrink], scale);
  }

  /** Pans by the minimum distance that makes the cell of position `n` fully visible. */
  scrollIntoView(n: number): void {
    const maxDistance = (this.span - 1) / 2;
    const [[x, y], [cellX, cellY]] = [this.centre, getCellCentre(n)];
    this.moveTo([
      clamp(x, cellX - maxDistance, cellX + maxDistance),
      clamp(y, cellY - maxDistance, cellY + maxDistance),
    ]);
  }

  isVisible(n: number): boolean {
    const [[x, y], [cellX, cellY]] = [this.centre, getCellCentre(n)];
    return Math.max(Math.abs(x - cellX), Math.abs(y - cellY)) <= this.span / 2;
  }
}
