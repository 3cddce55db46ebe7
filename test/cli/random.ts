// Seeded choices inside one case of a property, where an arbitrary for each choice would take most of the test's time.

import { createRandomGenerator } from "../../bench/workloads/inputs";
import { fc } from "../support/checks";

export const randomSeeds = fc.noBias(fc.integer({ min: 1 }));

export function createRandom(seed) {
  const generateInteger = createRandomGenerator(seed);
  const pickInteger = (min, max) => min - 1 + generateInteger(max - min + 1);
  return {
    pickInteger,
    pickItem: (items) => items[pickInteger(0, items.length - 1)],
    pickBoolean: (probability = 0.5) => pickInteger(1, 1000) <= probability * 1000,
    shuffleItems: (items) =>
      items.reduce((result, item) => result.toSpliced(pickInteger(0, result.length), 0, item), []),
  };
}
