// The non-ASCII characters that the reader recognises in undecoded bytes, which may be UTF-8 or Windows-1252.

import { CR, SPACE, TAB } from "./ascii.js";

/** Returns the byte length of the plain, no-break, thin or wide space at `offset`, or 0 if there is none. */
export function getSpaceLength(bytes: Buffer, offset: number): number {
  const first = bytes[offset] as number;
  if (first < 0x80 || first === 0xa0) return first === SPACE || first === 0xa0 ? 1 : 0;
  if (first === 0xc2) return bytes[offset + 1] === 0xa0 ? 2 : 0;
  if (bytes[offset + 1] !== 0x80) return 0;
  const last = bytes[offset + 2] as number;
  // U+2000 to U+200A, U+202F and U+3000
  const isSpace = first === 0xe2 ? (last >= 0x80 && last <= 0x8a) || last === 0xaf : first === 0xe3 && last === 0x80;
  return isSpace ? 3 : 0;
}

/** Returns the byte length of the curly apostrophe (U+2019) at `offset`, or 0 if there is none. */
export function getCurlyApostropheLength(bytes: Buffer, offset: number): number {
  if (bytes[offset] === 0x92) return 1;
  return bytes[offset] === 0xe2 && bytes[offset + 1] === 0x80 && bytes[offset + 2] === 0x99 ? 3 : 0;
}

/** The byte length of the UTF-8 BOM. */
export const BOM_LENGTH = 3;

export const startsWithBom = (bytes: Buffer, offset: number): boolean =>
  bytes[offset] === 0xef && bytes[offset + 1] === 0xbb && bytes[offset + 2] === 0xbf;

/** Returns the offset of the first byte in `[start, end)` that is not white space, or `end`. */
export function skipWhiteSpace(bytes: Buffer, start: number, end: number): number {
  let offset = start;
  while (offset < end) {
    const byte = bytes[offset] as number;
    const length = byte >= TAB && byte <= CR ? 1 : getSpaceLength(bytes, offset);
    if (length === 0) break;
    offset += length;
  }
  return offset;
}

/** Returns the length that `bytes[start..end)` has as a decoded string, without decoding it. */
export function getDecodedLength(bytes: Buffer, start: number, end: number): number {
  let length = 0;
  for (let offset = start; offset < end; offset++) {
    const byte = bytes[offset] as number;
    const isContinuation = byte >> 6 === 0b10 && (bytes[offset - 1] as number) >= 0x80;
    // A four-byte sequence becomes a surrogate pair.
    if (!isContinuation) length += byte >= 0xf0 && (bytes[offset + 1] as number) >> 6 === 0b10 ? 2 : 1;
  }
  return length;
}
