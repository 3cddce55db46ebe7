// A separate module for the command. It parses and formats one number per line, eight digits at a time in a u64
// (SWAR).

export const NUMBERS: u32 = 0;
export const MAX_NUMBERS: u32 = 32_768;
export const TEXT: u32 = NUMBERS + MAX_NUMBERS * 4;
/** Ten digits and a newline per number. The memory has padding after the text, for 64-bit loads and stores. */
export const TEXT_BYTES: u32 = MAX_NUMBERS * 11;

const LF: u8 = 10;
const CR: u8 = 13;

/** The count and the maximum of the numbers that the last `readLines` call parsed. */
export let numbersRead: u32 = 0;
export let maxRead: u32 = 0;

function broadcastByte(byte: u64): u64 {
  return byte * ((-1 as u64) / 0xff);
}

function broadcastWord(word: u64): u64 {
  return word | (word << 32);
}

/** Converts `digits`, one per byte with the most significant in the lowest, to a number: by pairs, then by quads. */
function joinDigits(digits: u64): u32 {
  const pairs: u64 = (digits * 10 + (digits >> 8)) & broadcastWord(0x00ff_00ff);
  const quads: u64 = (pairs * 100 + (pairs >> 16)) & broadcastWord(0xffff);
  return (quads * 10_000 + (quads >> 32)) as u32;
}

/** The inverse of `joinDigits`. A multiplication and a shift divide all lanes at once: by 100, then by 10. */
function splitDigits(value: u32): u64 {
  const quads: u64 = ((value / 10_000) as u64) | (((value % 10_000) as u64) << 32);
  const hundreds: u64 = ((quads * 10_486) >> 20) & broadcastWord(0x7f);
  const pairs: u64 = hundreds | ((quads - hundreds * 100) << 16);
  const tens: u64 = ((pairs * 103) >> 10) & broadcastWord(0x000f_000f);
  return tens | ((pairs - tens * 10) << 8);
}

/**
 * Returns a bit mask of the LFs in the 64 bytes at `offset`. It removes each line's data dependency on the previous
 * one.
 */
function findLineEnds(offset: u32): u64 {
  let lineEndMask: u64 = 0;
  for (let vectorOffset: u32 = 0; vectorOffset < 64; vectorOffset += 16) {
    lineEndMask |=
      (i8x16.bitmask(i8x16.eq(v128.load(offset + vectorOffset, TEXT), i8x16.splat(LF))) as u64) << vectorOffset;
  }
  return lineEndMask;
}

/** Parses the `byteCount` bytes at `offset`. Returns 0 unless they are one to eight digits. */
function readNumber(offset: u32, byteCount: u32): u32 {
  const digits: u64 = (load<u64>(offset, TEXT) ^ broadcastByte(0x30)) << (64 - byteCount * 8);
  const aboveNine: u64 = ((digits + broadcastByte(0x76)) | digits) & broadcastByte(0x80);
  return byteCount - 1 < 8 && aboveNine === 0 ? joinDigits(digits) : 0;
}

/**
 * Parses lines of `TEXT[0..length)` into NUMBERS while each is an integer from 1 to `limit` of at most eight digits.
 * Returns the offset of the first unparsed line.
 */
export function readLines(length: u32, limit: u32): u32 {
  let start: u32 = 0;
  let numberCount: u32 = 0;
  let maxValue: u32 = 0;
  let value: u32 = 1;
  // The caller parses the final partial block, which saves a bounds check on every other line.
  for (
    let blockOffset: u32 = 0;
    value - 1 < limit && blockOffset + 64 <= length && numberCount + 32 <= MAX_NUMBERS;
    blockOffset += 64
  ) {
    for (let lineEndMask: u64 = findLineEnds(blockOffset); lineEndMask !== 0; lineEndMask &= lineEndMask - 1) {
      const end: u32 = blockOffset + (ctz<u64>(lineEndMask) as u32);
      value = inline.always(readNumber(start, end - start - u32(load<u8>(end, TEXT - 1) === CR)));
      if (value - 1 >= limit) break;
      store<u32>(numberCount++ * 4, value, NUMBERS);
      maxValue = max<u32>(maxValue, value);
      start = end + 1;
    }
  }
  numbersRead = numberCount;
  maxRead = maxValue;
  return start;
}

/** Writes `value`, from 0 to 99,999,999, at `offset` without leading zeros. Returns the end offset. */
function writeUpTo8Digits(offset: u32, value: u32): u32 {
  const digits: u64 = splitDigits(value);
  // The last digit is written even if it is 0.
  const leadingZeroCount: u32 = (ctz<u64>(digits | ((1 as u64) << 56)) as u32) >> 3;
  store<u64>(offset, (digits | broadcastByte(0x30)) >> (leadingZeroCount * 8), TEXT);
  return offset + 8 - leadingZeroCount;
}

/** Formats `NUMBERS[0..numberCount)`, each at least -1, into TEXT. Returns the text's length in bytes. */
export function writeLines(numberCount: u32): u32 {
  let offset: u32 = 0;
  for (let row: u32 = 0; row < numberCount; row++) {
    const answer: i32 = load<i32>(row * 4, NUMBERS);
    if (answer < 0) {
      store<u16>(offset, 0x31_2d, TEXT); // "-1"
      offset += 2;
    } else if (answer < 100_000_000) {
      offset = inline.always(writeUpTo8Digits(offset, answer));
    } else {
      offset = writeUpTo8Digits(offset, answer / 100_000_000);
      store<u64>(offset, splitDigits(answer % 100_000_000) | broadcastByte(0x30), TEXT);
      offset += 8;
    }
    store<u8>(offset++, LF, TEXT);
  }
  return offset;
}
