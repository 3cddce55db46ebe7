import { formatInteger, getElement, setEnabled } from "../dom.js";
import { Field, getRadioGroup, showSelectedOption } from "../forms.js";
import { MILLION, ParseError, parseInteger } from "../numbers.js";
import { buildUrl, navigate, recordUrl, type View } from "../router.js";
import { formatSubstringRules } from "../rules.js";
import { drawAxes } from "./axes.js";
import { type Bitmap, type Colouring, renderBitmap } from "./bitmap.js";
import { Cursor } from "./cursor.js";
import { drawMap } from "./draw.js";
import { drawLegend } from "./legend.js";
import { describeCell } from "./messages.js";
import { getCellCentre, MAX_ZOOM, type Point, Viewport } from "./viewport.js";

const DEFAULT_POSITION = 123_456;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_KEYS: Record<string, number> = { "+": 2, "=": 2, "-": 0.5 };
const LONG_STEP = 25;

export class MapView implements View {
  readonly #form = getElement<HTMLFormElement>("map-form");
  readonly #frame = getElement("map-frame");
  readonly #solve = getElement<HTMLAnchorElement>("map-solve");
  readonly #target = new Field("map-n");
  readonly #viewport: Viewport;
  readonly #cursor: Cursor;
  readonly #bitmaps: Partial<Record<Colouring, Bitmap>> = {};

  constructor() {
    getElement("map-rules").textContent = formatSubstringRules(false);
    drawLegend();
    const surface = this.#frame.querySelector("svg") as SVGSVGElement;
    const draw = (): void => this.#draw();
    const save = (): void => this.#save();
    this.#viewport = new Viewport(surface, {
      onMove: draw,
      onGestureEnd: () => {
        this.#cursor.isManuallyPanned = true;
        save();
      },
      onDoubleTap: (factor) => {
        this.#cursor.isManuallyPanned = false;
        this.#cursor.zoomBy(factor);
        save();
      },
    });
    this.#cursor = new Cursor(this.#viewport);
    surface.addEventListener("click", (event) => {
      // A click's coordinates are rounded to whole pixels, so they can lie in another cell than the mouse's.
      this.#select(this.#viewport.getPositionUnder(this.#cursor.mouse ?? event));
    });
    for (const type of ["pointerdown", "pointermove", "pointerleave"] as const) {
      surface.addEventListener(type, (event) => {
        this.#cursor.mouse = type !== "pointerleave" && event.pointerType !== "touch" ? event : undefined;
        this.#updateReadout();
      });
    }
    this.#frame.tabIndex = 0;
    this.#frame.addEventListener("keydown", (event) => this.#onKey(event));
    this.#frame.addEventListener("keyup", save);
    for (const [id, factor] of Object.entries({ "map-in": 2, "map-out": 0.5 })) {
      getElement(id).addEventListener("click", () => {
        this.#cursor.zoomBy(factor);
        save();
      });
    }
    getElement("map-colouring").addEventListener("input", () => {
      draw();
      save();
    });
    // Enter there would submit the form, which is for the field alone.
    getElement("map-colouring").addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
    const target = this.#target;
    const readTarget = (): number | undefined => target.readInteger(1, MILLION);
    target.input.addEventListener("input", () => target.input.matches("[aria-invalid=true]") && readTarget());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const n = readTarget();
      if (n) navigate(this.#buildUrl(n, getCellCentre(n), MAX_ZOOM));
    });
    new ResizeObserver(draw).observe(this.#frame);
  }

  show(query: URLSearchParams): void {
    this.#cursor.mouse = undefined;
    this.#target.clear();
    const n = parseInteger(query.get("n") ?? "", 1, MILLION);
    this.#cursor.select(n instanceof ParseError ? DEFAULT_POSITION : n);
    getRadioGroup(this.#form, "colour").value = query.get("colour") === "grundy" ? "grundy" : "outcome";
    const readNumber = (key: string, fallback: number): number => {
      const value = Number.parseFloat(query.get(key) ?? "");
      return Number.isNaN(value) ? fallback : value;
    };
    const [cellX, cellY] = getCellCentre(this.#cursor.selected);
    this.#viewport.moveTo([readNumber("x", cellX), readNumber("y", cellY)], readNumber("zoom", 1));
    // A selected cell near an edge is never centred, so only an invisible one implies a manual pan.
    this.#cursor.isManuallyPanned = !this.#viewport.isVisible(this.#cursor.selected);
  }

  get #colouring(): Colouring {
    return getRadioGroup(this.#form, "colour").value as Colouring;
  }

  get #isOpen(): boolean {
    return !getElement("map-view").hidden;
  }

  #buildUrl(n: number, centre: Point, zoom: number): string {
    const [x, y, scale] = [...centre, zoom].map((value) => Number(value.toFixed(2))) as [number, number, number];
    return buildUrl("map", { n, x, y, zoom: scale, colour: this.#colouring === "grundy" && "grundy" });
  }

  #save(): void {
    // A wheel gesture ends after a timeout, by which time another view may be open.
    if (this.#isOpen) recordUrl(this.#buildUrl(this.#cursor.selected, this.#viewport.centre, this.#viewport.zoom));
  }

  #select(n: number): void {
    this.#cursor.select(n);
    this.#draw();
    this.#save();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const factor = ZOOM_KEYS[event.key];
    if (arrow) this.#cursor.moveBy(arrow, event.shiftKey ? LONG_STEP : 1);
    else if (factor) this.#cursor.zoomBy(factor);
    else if (event.key === "Enter" && !event.repeat) {
      this.#select(this.#cursor.activePosition);
      navigate(this.#solve.href);
    } else return;
    event.preventDefault();
  }

  #draw(): void {
    if (!this.#isOpen) return;
    const { zoom } = this.#viewport;
    const { selected } = this.#cursor;
    const colouring = showSelectedOption<Colouring>(this.#form, "colour");
    this.#bitmaps[colouring] ??= renderBitmap(colouring);
    drawMap(getElement("map-canvas"), this.#bitmaps[colouring], this.#viewport, selected);
    drawAxes(getElement("map-columns"), getElement("map-rows"), this.#viewport);
    this.#frame.classList.toggle("zoomed", zoom > 1);
    getElement("map-zoom").textContent = `${Number(zoom.toFixed(1))}×`;
    setEnabled(getElement("map-in"), zoom < MAX_ZOOM);
    setEnabled(getElement("map-out"), zoom > 1);
    this.#solve.textContent = `Solve ${formatInteger(selected)}`;
    this.#solve.href = buildUrl("solve", { n: selected });
    this.#updateReadout();
  }

  #updateReadout(): void {
    getElement("map-readout").replaceChildren(...describeCell(this.#cursor.activePosition, this.#colouring));
  }
}
