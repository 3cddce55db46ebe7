// The reader works on undecoded bytes, so --append copies any ASCII-based encoding unchanged. "Raw" text is those bytes as
// a Latin-1 string, with one character a byte.

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

const UTF16_BOM_LENGTH = 2;
const NON_ASCII = /[\x80-\uffff]/;

export const isAscii = (text: string): boolean => !NON_ASCII.test(text);

/** Converts UTF-16, which is not ASCII-based, to UTF-8 with its BOM. Any other input is yielded unchanged. */
export function* transcodeChunks(chunks: Iterable<Buffer>): Generator<Buffer> {
  let head = Buffer.alloc(0);
  let decoder: TextDecoder | null | undefined;
  for (let chunk of chunks) {
    if (decoder === undefined) {
      head = Buffer.concat([head, chunk]);
      if (head.length < UTF16_BOM_LENGTH) continue;
      const encoding = getBOMEncoding(head.subarray(0, UTF16_BOM_LENGTH));
      decoder = encoding && new TextDecoder(encoding, { ignoreBOM: true });
      chunk = head;
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
  if (decoder !== null) yield decoder ? Buffer.from(decoder.decode()) : head;
}

/** Decodes raw text as UTF-8, for names and messages. An invalid byte becomes U+FFFD. */
export const decode = (raw: string): string => (isAscii(raw) ? raw : Buffer.from(raw, "latin1").toString());

/** Like `decode`, but each match of `namePattern` is decoded as Windows-1252, so that such a name keeps its accents. */
export function decodeWithNames(namePattern: RegExp, raw: string): string {
  const windows1252 = new TextDecoder("windows-1252").decode(Buffer.from(raw, "latin1"));
  let text = "";
  let end = 0;
  for (const { 0: name, index } of windows1252.matchAll(namePattern)) {
    text += decode(raw.slice(end, index)) + name;
    end = index + name.length;
  }
  return text + decode(raw.slice(end));
}

/** Returns `text` in UTF-8, as raw text. */
export const encode = (text: string): string => Buffer.from(text).toString("latin1");
