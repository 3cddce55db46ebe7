import { fc } from "./checks";

/** With FUZZ_FACTOR set, a property runs that many times as many cases, from another seed. */
export function getFuzzOptions(numRuns) {
  const factor = Number(process.env.FUZZ_FACTOR ?? 1);
  return factor === 1 ? { numRuns } : { numRuns: numRuns * factor, seed: factor };
}

export const chunkSizeLists = fc.array(fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 300 })), {
  minLength: 1,
});
