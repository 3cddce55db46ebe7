// A click or a tap can scroll or re-render the page, and so move another control under the pointer. A temporary
// transparent overlay at the pointer's position absorbs the second click of a double click.

import { createElement } from "./dom.js";

/** The default double-click interval of most systems. */
const DOUBLE_CLICK_MS = 500;
/** The maximum distance between the two clicks, in pixels. */
const GUARD_RADIUS = { touch: 30, mouse: 6 };
/** The `svg` is the map, and a `tr` a row of the move table. */
const CONTROLS = "a, button, input, label, summary, svg, tr";

interface Click {
  x: number;
  y: number;
  control: Element;
  /** The control's text and bounding box before the click was handled. */
  text: string | null;
  box: DOMRect;
}

let isTouch = false;
/** The click being handled. It is cleared once it has an overlay, or at the next frame. */
let activeClick: Click | undefined;

/** On a slow device the second click is queued behind rendering, so the delay starts at the frame after that. */
async function removeAfterDelay(overlay: HTMLElement): Promise<void> {
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  // An empty animation is a timer that is synchronised with frames.
  await overlay.animate([], DOUBLE_CLICK_MS).finished;
  overlay.remove();
}

/**
 * Puts an overlay at the active click, if there is one. The router calls it on each navigation, after which even an
 * unmoved control may act differently, as the map's "Go" does once its field is cleared.
 */
export function blockNextClick(): void {
  if (!activeClick) return;
  const radius = isTouch ? GUARD_RADIUS.touch : GUARD_RADIUS.mouse;
  const overlay = createElement("div", "click-guard");
  Object.assign(overlay.style, {
    left: `${activeClick.x - radius}px`,
    top: `${activeClick.y - radius}px`,
    width: `${2 * radius}px`,
    height: `${2 * radius}px`,
  });
  // The default action would move the focus that the first click has set.
  overlay.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(overlay);
  void removeAfterDelay(overlay);
  activeClick = undefined;
}

function hasChanged({ control, text, box }: Click): boolean {
  const now = control.getBoundingClientRect();
  const hasMoved = Math.abs(now.top - box.top) > 1 || Math.abs(now.left - box.left) > 1;
  return hasMoved || !control.isConnected || control.textContent !== text;
}

function blockIfChanged(): void {
  if (activeClick && hasChanged(activeClick)) blockNextClick();
}

function recordClick({ target, detail, clientX: x, clientY: y }: MouseEvent): void {
  // A keyboard or scripted click has `detail` 0, and no coordinates.
  const control = detail > 0 ? (target as Element).closest(CONTROLS) : null;
  if (!control) return;
  activeClick = { x, y, control, text: control.textContent, box: control.getBoundingClientRect() };
  // The browser may still scroll, if the page has become shorter.
  requestAnimationFrame(() => {
    blockIfChanged();
    activeClick = undefined;
  });
}

/** An unchanged control is not guarded. Call this after adding the other listeners to the window. */
export function installClickGuard(): void {
  const recordPointerType = ({ pointerType }: PointerEvent): void => {
    isTouch = pointerType !== "mouse";
  };
  addEventListener("pointerdown", recordPointerType, { capture: true });
  addEventListener("click", recordClick, { capture: true });
  // A checkbox or a radio button takes effect after its click.
  for (const type of ["click", "input"]) addEventListener(type, blockIfChanged);
}
