// Evaluates the first `rowCount` positions in POSITIONS into ANSWERS. They must be validated and solved, and none
// may exceed `maxPosition`.

import { FLOAT64 } from "../constants";
import { convertFloat64ToInt64, is32Bit, TWO_TO_52 } from "../element-types";
import { ANSWERS, PENDING_ROWS, POSITIONS, SEGMENT_SIZE, TABLE } from "./memory";
import { search } from "./search";
import { getBitOffset, getLosingBit } from "./segments";
import { flattenTable, tabulatedEnd } from "./table";
import { padChunk } from "./validation";

function loadPosition(row: u32, is64Bit: bool): u64 {
  return is64Bit ? load<u64>(row * 8, POSITIONS) : (load<u32>(row * 4, POSITIONS) as u64);
}

/**
 * Returns the table entry for the position of type T at `address`. Adding 2^52 moves a float's integer value into
 * its low word.
 */
function lookUpAnswer<T>(address: usize): i32 {
  const n: u32 = isFloat<T>() ? (reinterpret<u64>(load<f64>(address) + TWO_TO_52) as u32) : load<u32>(address);
  return load<i32>(n * 4, TABLE);
}

function gatherAnswers<T>(inputAddress: usize, rowCount: u32): void {
  for (
    let byteOffset: u32 = 0, endOffset: u32 = rowCount * 4;
    byteOffset < endOffset;
    byteOffset += 32, inputAddress += sizeof<T>() * 8
  ) {
    store<i32>(byteOffset, inline.always(lookUpAnswer<T>(inputAddress + sizeof<T>() * 0)), ANSWERS + 0);
    store<i32>(byteOffset, inline.always(lookUpAnswer<T>(inputAddress + sizeof<T>() * 1)), ANSWERS + 4);
    store<i32>(byteOffset, inline.always(lookUpAnswer<T>(inputAddress + sizeof<T>() * 2)), ANSWERS + 8);
    store<i32>(byteOffset, inline.always(lookUpAnswer<T>(inputAddress + sizeof<T>() * 3)), ANSWERS + 12);
    store<i32>(byteOffset, inline.always(lookUpAnswer<T>(inputAddress + sizeof<T>() * 4)), ANSWERS + 16);
    store<i32>(byteOffset, inline.always(lookUpAnswer<T>(inputAddress + sizeof<T>() * 5)), ANSWERS + 20);
    store<i32>(byteOffset, inline.always(lookUpAnswer<T>(inputAddress + sizeof<T>() * 6)), ANSWERS + 24);
    store<i32>(byteOffset, inline.always(lookUpAnswer<T>(inputAddress + sizeof<T>() * 7)), ANSWERS + 28);
  }
}

/**
 * Evaluates the rows above the table that lie past the first segment of a ramp. Lists the other rows above the table
 * in PENDING_ROWS, with their bit indices in ANSWERS, and returns the byte length of that list.
 */
function partitionRows(rowCount: u32, is64Bit: bool): u32 {
  const tableEnd: u64 = tabulatedEnd;
  // The list is compacted in a separate loop, because on some machines a load cannot bypass a store whose address is
  // unknown.
  for (let row: u32 = 0; row < rowCount; row++) {
    const n: u64 = loadPosition(row, is64Bit);
    const segment: u32 = (n / SEGMENT_SIZE) as u32;
    const segmentBitOffset: i32 = inline.always(getBitOffset(segment));
    store<u32>(row * 4, u32(n >= tableEnd) & u32(segmentBitOffset >= 0), PENDING_ROWS);
    if (n >= tableEnd) store<u32>(row * 4, abs<i32>(segmentBitOffset) + (n as u32) - segment * SEGMENT_SIZE, ANSWERS);
  }
  let endOffset: u32 = 0;
  for (let row: u32 = 0; row < rowCount; row++) {
    const isPending: u32 = load<u32>(row * 4, PENDING_ROWS);
    store<u32>(endOffset, row, PENDING_ROWS);
    endOffset += isPending * 4;
  }
  return endOffset;
}

function searchAboveTable(rowCount: u32, is64Bit: bool): void {
  const endOffset: u32 = partitionRows(rowCount, is64Bit);
  let prefetchedBits: u32 = 0;
  // WASM has no prefetch instruction. These loads have no branch between them, so their cache misses overlap.
  for (let byteOffset: u32 = 0; byteOffset < endOffset; byteOffset += 4) {
    const bitIndex: u32 = load<u32>(load<u32>(byteOffset, PENDING_ROWS) * 4, ANSWERS);
    prefetchedBits |= getLosingBit(bitIndex) | getLosingBit(bitIndex - (bitIndex % 1000));
  }
  store<u32>(endOffset, prefetchedBits, PENDING_ROWS); // prevents dead-code elimination of the loads
  for (let byteOffset: u32 = 0; byteOffset < endOffset; byteOffset += 4) {
    const row: u32 = load<u32>(byteOffset, PENDING_ROWS);
    store<i32>(row * 4, search(loadPosition(row, is64Bit)), ANSWERS);
  }
}

/**
 * Evaluates a chunk that has positions above the table. They are clamped to `tabulatedEnd` for the gather, then
 * searched.
 */
function evaluateMixedChunk(rowCount: u32, is64Bit: bool): void {
  const tableEnd: v128 = i32x4.splat(tabulatedEnd);
  for (let byteOffset: u32 = 0, endOffset: u32 = rowCount * 4 + 16; byteOffset < endOffset; byteOffset += 16) {
    const lowWords: v128 = is64Bit
      ? i32x4.shuffle(v128.load(byteOffset * 2, POSITIONS), v128.load(byteOffset * 2, POSITIONS + 16), 0, 2, 4, 6)
      : v128.load(byteOffset, POSITIONS);
    v128.store(byteOffset, i32x4.min_u(lowWords, tableEnd), ANSWERS);
  }
  gatherAnswers<u32>(ANSWERS, rowCount);
  searchAboveTable(rowCount, is64Bit);
}

export function evaluateChunk(elementType: i32, rowCount: u32, maxPosition: f64): void {
  padChunk(elementType, rowCount);
  flattenTable();
  if (maxPosition >= tabulatedEnd) {
    if (elementType === FLOAT64) convertFloat64ToInt64(POSITIONS, rowCount);
    evaluateMixedChunk(rowCount, !is32Bit(elementType));
  } else if (is32Bit(elementType)) gatherAnswers<u32>(POSITIONS, rowCount);
  else if (elementType === FLOAT64) gatherAnswers<f64>(POSITIONS, rowCount);
  else gatherAnswers<u64>(POSITIONS, rowCount);
}
