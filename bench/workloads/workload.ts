export interface Workload {
  run(): unknown;
  /** `run` returns a promise, which the sampler awaits. */
  isAsync?: true;
  /** Throws if the output of the last run is wrong. */
  check(): void;
  /** For output that has no reference: all contenders in the scenario must give the same. */
  getChecksum?(): number;
}

/** Sentinel that equals no answer, so that an unwritten entry fails the check. */
export const UNWRITTEN = -2;

export function createOutput(length: number): Int32Array {
  return new Int32Array(length).fill(UNWRITTEN);
}

export function checkAnswer(query: string, actual: unknown, expected: unknown): void {
  if (actual === expected) return;
  throw new Error(`the answer for ${query} is ${expected}, but it gave ${actual === UNWRITTEN ? "none" : actual}`);
}

/** A workload whose `run` must write `expected` to `out`. `describeQuery` names a row's query in an error. */
export function createFillWorkload(
  out: ArrayLike<unknown>,
  expected: ArrayLike<unknown>,
  describeQuery: (row: number) => string,
  run: () => unknown,
): Workload {
  const check = (): void => {
    for (let row = 0; row < expected.length; row++) {
      if (out[row] !== expected[row]) checkAnswer(describeQuery(row), out[row], expected[row]);
    }
  };
  return { run, check };
}

export const describePosition = (n: unknown): string => `position ${n}`;

/** FNV-1a over the low 32 bits of each value, with a shift that mixes high bits into low bits. */
export function computeHash(values: ArrayLike<number>): number {
  let hash = 0x811c9dc5 | 0;
  for (let row = 0; row < values.length; row++) {
    hash = Math.imul(hash ^ (values[row] as number), 0x01000193);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}
