import type { BigIntStats } from "node:fs";

/** Compares device and inode. Some file systems report inode 0 for every file, so 0 never matches. */
export const isSameInode = (first: BigIntStats, second: BigIntStats): boolean =>
  first.ino !== 0n && first.ino === second.ino && first.dev === second.dev;
