// The map's selected and hovered cells, shared by the mouse, the keyboard and the zoom buttons.

import { getCellCentre, getPositionAt, type Point, type Viewport } from "./viewport.js";

export class Cursor {
  readonly #viewport: Viewport;
  #selected = 1;
  /** The latest event of a mouse or a pen, while it is over the map. */
  mouse: MouseEvent | undefined;
  /** Whether the user has panned since selecting a cell. If so, `zoomBy` pivots on the viewport's centre. */
  isManuallyPanned = false;

  constructor(viewport: Viewport) {
    this.#viewport = viewport;
  }

  /** The cell with the marker. */
  get selected(): number {
    return this.#selected;
  }

  /** The position that the readout describes: the hovered one, or else the selected one. */
  get activePosition(): number {
    return this.mouse ? this.#viewport.getPositionUnder(this.mouse) : this.#selected;
  }

  select(n: number): void {
    this.#selected = n;
    this.isManuallyPanned = false;
  }

  /** Starts from the selected cell, or from the viewport's centre if that cell is not visible. */
  moveBy([right, down]: Point, cells: number): void {
    const [x, y] = this.#viewport.isVisible(this.#selected) ? getCellCentre(this.#selected) : this.#viewport.centre;
    this.mouse = undefined;
    this.select(getPositionAt([x + right * cells, y + down * cells]));
    this.#viewport.scrollIntoView(this.#selected);
  }

  /** Pivots on the selected cell, or on the viewport's centre after a manual pan. */
  zoomBy(factor: number): void {
    const viewport = this.#viewport;
    this.mouse = undefined;
    if (viewport.zoom === 1) this.isManuallyPanned = false;
    viewport.zoomAbout(this.isManuallyPanned ? viewport.centre : getCellCentre(this.#selected), factor);
    if (!this.isManuallyPanned) viewport.scrollIntoView(this.#selected);
  }
}
