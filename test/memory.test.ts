import { expect, test } from "vitest";
import { ROOT } from "./support/command";
import { runProgram } from "./support/packed";

test("the garbage collector frees the buffer pool once a program stops running batches", () => {
  const script = `import { CountGame } from "winning-move";
    const before = process.memoryUsage().arrayBuffers;
    const getMB = () => (process.memoryUsage().arrayBuffers - before) / 1e6;
    // Buffers are freed some time after a collection, and a busy machine can take long.
    async function collectUntilBelow(limit, wait) {
      for (const end = Date.now() + 20_000; getMB() >= limit && Date.now() < end; gc()) await wait?.();
      return getMB();
    }
    // The answers and the copy of each column take 8 MB each.
    const ones = Array(2e6).fill(1);
    void new CountGame().howManyBatch(ones, ones, ones).length;
    // A weak reference is kept until the event loop's next turn, so only the 8 MB of answers can be freed here.
    const pooled = await collectUntilBelow(28);
    console.log(JSON.stringify([pooled, await collectUntilBelow(4, () => new Promise((resolve) => setTimeout(resolve, 20)))]));`;
  const [pooled, remaining] = JSON.parse(
    runProgram(ROOT, process.execPath, "--expose-gc", "--input-type=module", "--eval", script),
  );
  expect(Math.round(pooled / 8)).toBe(3);
  expect(remaining).toBeLessThan(4);
});
