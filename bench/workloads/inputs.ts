// Seeded inputs: the same in every thread and every run.

/** Returns a generator of uniform integers from 1 to `max` (xorshift32). */
export function createRandomGenerator(seed: number): (max: number) => number {
  let state = seed;
  return (max) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return 1 + Math.floor(((state >>> 0) / 2 ** 32) * max);
  };
}

export function generatePositions(rowCount: number): Int32Array {
  const randomInteger = createRandomGenerator(360);
  return new Int32Array(rowCount).map(() => randomInteger(1_000_000));
}

export type CountQueries<Column = ArrayLike<number>> = Record<"maxAdd" | "goal" | "next", Column>;

/** Queries in the game's original ranges. */
export function generateCountQueries(rowCount: number): CountQueries<Int32Array> {
  const randomInteger = createRandomGenerator(183);
  const goal = new Int32Array(rowCount).map(() => randomInteger(1000));
  return { maxAdd: goal.map(() => 1 + randomInteger(7)), goal, next: goal.map(randomInteger) };
}
