import { describe, expect, test } from "vitest";
import { COMPILE_COUNTER_SCRIPT, runInNewProcess } from "../../support/new-process";

test("the first game that requests WASM compiles the kernel, and no other", () => {
  const body = `const counts = [compileCount];
    for (const backend of ["js", "auto", "wasm"]) { new Game({ backend }); counts.push(compileCount); }
    return counts;`;
  expect(runInNewProcess(body, { before: COMPILE_COUNTER_SCRIPT })).toEqual([0, 0, 1, 1]);
});

test("each of the other kernels is compiled on its first use, once", () => {
  const body = `const game = new Game(), misere = new Game({ misere: true }), sum = new SumGame();
    const uses = [() => game.table(), () => game.turnsLeft(239), () => misere.strongestMoveBatch([239]),
      () => game.grundy(239), () => sum.grundy([566])];
    return uses.map((use) => { use(); return compileCount; });`;
  expect(runInNewProcess(body, { before: COMPILE_COUNTER_SCRIPT })).toEqual([1, 2, 2, 3, 3]);
});

test('if only the other kernels fail to compile, "auto" falls back and "wasm" throws', () => {
  const body = `const auto = new Game(), wasm = new Game({ backend: "wasm" });
    failCompilation = true;
    return [auto.grundy(239), auto.turnsLeft(239), new SumGame().grundy([239]), compileCount, new Game().backend,
      ...[() => wasm.grundy(239), () => wasm.turnsLeft(239), () => new SumGame({ backend: "wasm" })].map(getErrorMessage)];`;
  const compileError = expect.stringContaining("refused");
  expect(runInNewProcess(body, { before: COMPILE_COUNTER_SCRIPT })).toEqual([
    4,
    63,
    4,
    2,
    "wasm",
    compileError,
    compileError,
    compileError,
  ]);
});

test.each([
  ["throw", 'function () { throw new Error("not here"); }'],
  ["run ahead of timers", "function (callback) { queueMicrotask(callback); }"],
])("prepare lets a timer fire where setImmediate and MessageChannel %s", (_, stub) => {
  const body = `globalThis.setImmediate = globalThis.MessageChannel = ${stub};
    const controller = new AbortController();
    setTimeout(() => controller.abort("aborted"), 20);
    return new Game({ limit: 1e10 }).prepare({ signal: controller.signal }).then(() => "done", String);`;
  expect(runInNewProcess(body)).toBe("aborted");
});

test("a batch that grows the WASM memory is correct", () => {
  const before = `let memory;
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct(Instance, args) { const instance = new Instance(...args); memory = instance.exports.memory; return instance; },
    });`;
  const body = `const game = new Game({ limit: 1e9 });
    game.table();
    const small = memory.buffer.byteLength;
    const positions = Int32Array.from({ length: 10_000 }, (_, row) => (row === 5000 ? 473570446 : 239));
    game.winningMoveBatch(positions, positions);
    return [memory.buffer.byteLength > small, positions[5000], positions.filter((answer) => answer === 9).length];`;
  expect(runInNewProcess(body, { before })).toEqual([true, 473, 9999]);
});

test('"auto" caches a failure, and "wasm" tries again', () => {
  const body = `failCompilation = true;
    const fallbacks = [new Game(), new Game()].map((game) => [game.backend, game.fallbackReason, game.winningMove(239)]);
    const autoCompileCount = compileCount;
    const forced = getErrorMessage(() => new Game({ backend: "wasm" }));
    failCompilation = false;
    return { fallbacks, autoCompileCount, forced, later: [new Game({ backend: "wasm" }).backend, new Game().backend] };`;
  const fallback = ["js", expect.stringContaining("refused"), 9];
  expect(runInNewProcess(body, { before: COMPILE_COUNTER_SCRIPT })).toEqual({
    fallbacks: [fallback, fallback],
    autoCompileCount: 1,
    forced: expect.stringContaining("refused"),
    later: ["wasm", "wasm"],
  });
});

test("typed arrays from another realm are accepted", () => {
  const body = `const { runInNewContext } = await import("node:vm");
    const foreign = runInNewContext("new Int32Array(100).fill(239)");
    return new Game().winningMoveBatch(foreign, foreign) === foreign && foreign[99];`;
  expect(runInNewProcess(body)).toBe(9);
});

test.each(["wasm", "js"])("clearCache on %s releases the memory used above 1,000,000", (backend) => {
  // No statistic of Node 26 includes WASM memory, so each instance's memory is counted here until it is collected.
  const before = `const memories = [];
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct(Instance, args) { const instance = new Instance(...args); memories.push(new WeakRef(instance.exports.memory)); return instance; },
    });`;
  const body = `const game = new Game({ backend: "${backend}", limit: 1e9 });
    const measureMegabytes = async () => {
      for (let pass = 0; pass < 3; pass++) await new Promise((resolve) => setTimeout(resolve, 10, gc()));
      const inWasm = memories.reduce((bytes, memory) => bytes + (memory.deref()?.buffer.byteLength ?? 0), 0);
      return (inWasm + process.memoryUsage().arrayBuffers) / 1e6;
    };
    game.table();
    const small = await measureMegabytes();
    game.winningMove(1e9);
    const large = await measureMegabytes();
    Game.clearCache();
    return [large - small, (await measureMegabytes()) - small];`;
  const [growthMegabytes, retainedMegabytes] = runInNewProcess(body, { before, flags: ["--expose-gc"] });
  expect(growthMegabytes).toBeGreaterThan(10);
  expect(retainedMegabytes).toBeLessThan(1);
});

describe("when memory runs out", () => {
  const smallArraysOnly = `globalThis.Uint8Array = new Proxy(Uint8Array, {
    construct(Type, args) {
      if (args[0] > 2e7) throw new RangeError("Array buffer allocation failed");
      return new Type(...args);
    },
  });`;

  test.each([
    ["wasm", { flags: ["--wasm-max-mem-pages=250"] }],
    ["js", { before: smallArraysOnly }],
  ])("the error on %s says so, and smaller queries still work", (backend, options) => {
    const body = `const game = new Game({ backend: "${backend}", limit: 1e10 });
      const out = Int32Array.of(7, 7);
      const messages = [
        getErrorMessage(() => game.winningMoveBatch([239, 1e10], out)),
        await game.prepare().catch((error) => error.message),
      ];
      return { messages, out: [...out], small: game.winningMove(566), losingPositionCount: [...game.losingPositions(1, 1e8 - 1)].length };`;
    const message = expect.stringContaining("Out of memory");
    expect(runInNewProcess(body, options)).toEqual({
      messages: [message, message],
      out: [7, 7],
      small: 66,
      losingPositionCount: 539_127,
    });
  });
});
