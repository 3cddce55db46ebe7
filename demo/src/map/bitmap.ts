// The table as a bitmap: position n is pixel n - 1.

import { TakeSubstringGame } from "winning-move";

export const SIDE = 1000;

export type Colouring = "outcome" | "grundy";
type Colour = readonly [red: number, green: number, blue: number];

export interface Bitmap {
  image: HTMLCanvasElement;
  /** The label of each position's cell, which is drawn at high zoom. */
  values: Int32Array | Uint8Array;
  getColour(n: number): Colour;
}

// They differ in lightness as well as in hue, so no kind of colour blindness merges them.
export const LOST: Colour = [255, 214, 92];
export const WON: Colour = [33, 99, 196];
export const RAMP: Colour[] = [
  [10, 16, 36],
  [36, 52, 96],
];
const GRUNDY: Colour[] = [[10, 16, 36], WON, [110, 200, 225], [245, 250, 255]];
const MAX_GRUNDY = 16;
const RAMP_SHADES = 32;

export const toCssColour = (colour: Colour): string => `rgb(${colour.join(" ")})`;

/** The colour for text on `background`. */
export const getTextColour = ([, green]: Colour): string => (green > 125 ? "#000000" : "#ffffff");

/** `count` colours, evenly spaced from the first stop to the last. */
function interpolateColours(stops: Colour[], count: number): Colour[] {
  return Array.from({ length: count }, (_, index) => {
    const offset = (index / (count - 1)) * (stops.length - 1);
    const [from, to] = [stops[Math.floor(offset)], stops[Math.ceil(offset)]] as [Colour, Colour];
    const mixChannel = (channel: 0 | 1 | 2): number =>
      Math.round(from[channel] + (to[channel] - from[channel]) * (offset % 1));
    return [mixChannel(0), mixChannel(1), mixChannel(2)];
  });
}

/** Indexed by the Grundy value. */
export const GRUNDY_COLOURS = [LOST, ...interpolateColours(GRUNDY, MAX_GRUNDY)];

/** The size of the ramp that holds `n`, or 0. A ramp starts at a lost multiple of its size. */
export function getRampSize(getAnswer: (n: number) => number | undefined, n: number): number {
  let size = 0;
  for (let unit = 10; unit <= n; unit *= 10) if (getAnswer(n - (n % unit)) === -1) size = unit;
  return size;
}

function colourByOutcome(): Omit<Bitmap, "image"> {
  const values = new TakeSubstringGame().table();
  const getAnswer = (n: number): number | undefined => values[n];
  const ramp = interpolateColours(RAMP, RAMP_SHADES);
  const getColour = (n: number): Colour => {
    if (values[n] === -1) return LOST;
    const size = getRampSize(getAnswer, n);
    return size ? (ramp[Math.floor(((n % size) / size) * RAMP_SHADES)] as Colour) : WON;
  };
  return { values, getColour };
}

function colourByGrundy(): Omit<Bitmap, "image"> {
  const values = new TakeSubstringGame().grundyTable();
  return { values, getColour: (n) => GRUNDY_COLOURS[values[n] as number] as Colour };
}

export function renderBitmap(colouring: Colouring): Bitmap {
  const { values, getColour } = colouring === "grundy" ? colourByGrundy() : colourByOutcome();
  const pixels = new ImageData(SIDE, SIDE);
  const data = pixels.data.fill(255);
  for (let n = 1; n <= SIDE * SIDE; n++) {
    const colour = getColour(n);
    for (let channel = 0; channel < 3; channel++) data[(n - 1) * 4 + channel] = colour[channel] as number;
  }
  const image = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  image.getContext("2d")?.putImageData(pixels, 0, 0);
  return { image, values, getColour };
}
