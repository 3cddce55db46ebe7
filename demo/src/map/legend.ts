// Colours the legend from the map's own palettes, so that the two cannot disagree.

import { createElement, getElement } from "../dom.js";
import { GRUNDY_COLOURS, getTextColour, LOST, RAMP, toCssColour, WON } from "./bitmap.js";

const SWATCHES = {
  lost: toCssColour(LOST),
  won: toCssColour(WON),
  ramp: `linear-gradient(${RAMP.map(toCssColour)})`,
  dot: `linear-gradient(${toCssColour(LOST)}, ${toCssColour(LOST)}) right / 30% 30% no-repeat ${toCssColour(WON)}`,
};

export function drawLegend(): void {
  for (const [name, swatch] of Object.entries(SWATCHES)) {
    getElement(`map-swatch-${name}`).style.setProperty("--swatch", swatch);
  }
  const steps = GRUNDY_COLOURS.map((colour, value) => {
    const step = createElement("li", "", String(value));
    Object.assign(step.style, { background: toCssColour(colour), color: getTextColour(colour) });
    return step;
  });
  getElement("map-scale").replaceChildren(...steps);
}
