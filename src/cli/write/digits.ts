// Writes integers as decimal bytes, three digits per store. Each function may write up to four bytes past its end.

/**
 * Entry g has the digits of g, and none for 0. Entry 1000 + g has them padded with zeros to three.
 * The digits are in the entry's low bytes, and their count is in its high byte.
 */
const groups = new Int32Array(2000);

function encodeGroup(index: number): number {
  const digits = index >= 1000 ? String(index).slice(1) : String(index || "");
  // The last term keeps an entry from being 0, which stands for one not yet encoded.
  return (
    digits.charCodeAt(0) |
    (digits.charCodeAt(1) << 8) |
    (digits.charCodeAt(2) << 16) |
    (digits.length << 24) |
    Number(index === 0)
  );
}

function writeGroup(out: DataView, offset: number, index: number): number {
  groups[index] ||= encodeGroup(index);
  const group = groups[index] as number;
  out.setInt32(offset, group, true);
  return offset + (group >> 24);
}

/** Writes a number from 1 to 2⁵³, and returns the end offset. */
function writePositiveInteger(out: DataView, offset: number, value: number): number {
  if (value >= 1_000_000) {
    const high = Math.floor(value / 1000);
    return writeGroup(out, writePositiveInteger(out, offset, high), 1000 + ((value - high * 1000) | 0));
  }
  // Lengths vary at random, so nothing branches on them.
  const high = ((value | 0) / 1000) | 0;
  return writeGroup(out, writeGroup(out, offset, high), (value | 0) - high * 1000 + (((0 - high) >> 31) & 1000));
}

/** Writes a number from -1 to 2⁵³, and returns the end offset. */
export function writeAnswer(out: DataView, offset: number, answer: number): number {
  if (answer > 0) return writePositiveInteger(out, offset, answer);
  out.setUint16(offset, answer < 0 ? 0x2d_31 : 0x30_00); // "-1" or "0"
  return offset + 1 - answer;
}
