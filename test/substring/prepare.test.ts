import { beforeEach, describe, expect, test } from "vitest";
import { TakeSubstringGame } from "winning-move";
import { BACKENDS } from "../support/checks";

beforeEach(() => TakeSubstringGame.clearCache());

describe.each(BACKENDS)("prepare on %s", (backend) => {
  const game = new TakeSubstringGame({ backend, limit: 1e9 });
  const countLosingPositions = () => [...game.losingPositions(1, 1e8 - 1)].length;

  async function collectProgress(options = {}) {
    const fractions = [];
    await game.prepare({ ...options, onProgress: (fraction) => fractions.push(fraction) });
    return fractions;
  }

  // If `upTo` is already solved, onProgress is called synchronously, before the abort.
  async function isSolvedUpTo(upTo) {
    const controller = new AbortController();
    const prepared = collectProgress({ upTo, signal: controller.signal });
    controller.abort();
    return (await prepared.catch(() => [])).length > 0;
  }

  test("it reaches the limit in slices, between which timers run", async () => {
    let tickCount = 0;
    const timer = setInterval(() => tickCount++);
    const fractions = await collectProgress().finally(() => clearInterval(timer));
    expect(tickCount).toBeGreaterThan(1);
    expect(fractions.length).toBeGreaterThan(5);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
    expect(await collectProgress()).toEqual([1]);
  });

  test("it stops at upTo", async () => {
    await game.prepare({ upTo: 1000 });
    expect([await isSolvedUpTo(1000), await isSolvedUpTo(100_000)]).toEqual([true, false]);
  });

  test("an abort rejects with the signal's reason and keeps the solved positions", async () => {
    const controller = new AbortController();
    let lastFraction = 0;
    const onProgress = (fraction) => {
      lastFraction = fraction;
      if (fraction > 0.2) controller.abort("aborted");
    };
    await expect(game.prepare({ signal: controller.signal, onProgress })).rejects.toBe("aborted");
    expect(lastFraction).toBeLessThan(1);
    expect((await collectProgress())[0]).toBeGreaterThan(lastFraction);
    await expect(game.prepare({ signal: controller.signal })).rejects.toBe("aborted");
  });

  test("calls, a second prepare and clearCache in the meantime change no answer", async () => {
    const fractions = [];
    const onProgress = (fraction) => {
      if (fractions.push(fraction) <= 3) TakeSubstringGame.clearCache();
      expect([game.winningMove(566), game.winningMove(1_022_878)]).toEqual([66, 8]);
    };
    await Promise.all([game.prepare({ onProgress }), game.prepare({ upTo: 1e8 })]);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(countLosingPositions()).toBe(539_127);
  });

  test("it ends however often clearCache is called", async () => {
    const timer = setInterval(() => TakeSubstringGame.clearCache());
    await game.prepare({ onProgress: () => TakeSubstringGame.clearCache() }).finally(() => clearInterval(timer));
    expect(await isSolvedUpTo(1000)).toBe(false);
  });

  test.each(["before", "after"])("a clearCache %s an abort discards the solved positions", async (when) => {
    const controller = new AbortController();
    const onProgress = (fraction) => {
      if (fraction < 0.01) return;
      if (when === "after") controller.abort("aborted");
      TakeSubstringGame.clearCache();
      controller.abort("aborted");
    };
    await expect(game.prepare({ signal: controller.signal, onProgress })).rejects.toBe("aborted");
    expect(await isSolvedUpTo(1000)).toBe(false);
  });

  test("a clearCache takes effect when the last running call ends, and only once", async () => {
    game.nthLosingPosition(1);
    const [short, long] = [1e6, 1e9].map((upTo) => game.prepare({ upTo }));
    TakeSubstringGame.clearCache();
    await short;
    expect(await isSolvedUpTo(1e6)).toBe(true);
    await long;
    expect(await isSolvedUpTo(1000)).toBe(false);
    await game.prepare({ upTo: 1e6 });
    expect(await isSolvedUpTo(1e6)).toBe(true);
  });

  test("a signal in place of the options is rejected, not ignored", async () => {
    await expect(game.prepare(AbortSignal.abort())).rejects.toThrow(TypeError);
    await expect(game.prepare(new AbortController().signal)).rejects.toThrow("{ signal }");
  });

  test.each([
    [null, TypeError],
    [{ upTo: "5" }, TypeError],
    [{ upTo: 1e9 + 1 }, RangeError],
    [{ signal: {} }, TypeError],
    [{ onProgress: 1 }, TypeError],
  ])("the options %j are rejected", async (options, type) => {
    await expect(game.prepare(options)).rejects.toBeInstanceOf(type);
  });
});
