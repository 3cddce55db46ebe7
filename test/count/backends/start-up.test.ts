import { expect, test } from "vitest";
import { BACKENDS } from "../../support/checks";
import { COMPILE_COUNTER_SCRIPT, runInNewProcess } from "../../support/new-process";

const before = `${COMPILE_COUNTER_SCRIPT}
  let kernelCallCount = 0;
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, args) {
      const { exports } = new Instance(...args);
      return { exports: { ...exports, validateAndEvaluate: (...values) => (kernelCallCount++, exports.validateAndEvaluate(...values)) } };
    },
  });
  const getLastAnswer = (game, rowCount, operation = "howMany") =>
    game[operation + "Batch"](3, 20, new Int32Array(rowCount).fill(10)).at(-1);`;

test("the first long batch compiles the kernel, and single calls and short batches do not", () => {
  const body = `const game = new CountGame();
    const uses = [() => game.howMany(3, 20, 10), () => getLastAnswer(game, 2047), () => getLastAnswer(game, 2048),
      () => getLastAnswer(new CountGame(), 2048), () => getLastAnswer(new CountGame({ backend: "js" }), 2048)];
    return uses.map((use) => [use(), compileCount, kernelCallCount].join());`;
  expect(runInNewProcess(body, { before })).toEqual(["3,0,0", "3,0,0", "3,1,1", "3,1,2", "3,1,2"]);
});

test("every operation goes to the kernel, in normal and misère play", () => {
  const body = `const createEvaluator = (misere) => (operation) => getLastAnswer(new CountGame({ misere }), 2048, operation);
    const operations = ["howMany", "strongestMove", "turnsLeft"];
    return [operations.concat("grundy").map(createEvaluator(false)), operations.map(createEvaluator(true)), kernelCallCount];`;
  expect(runInNewProcess(body, { before })).toEqual([[3, 3, 5, 3], [2, 2, 6], 7]);
});

test('"js" never compiles, and "wasm" does at once, for batches of any length', () => {
  const body = `getLastAnswer(new CountGame({ backend: "js" }), 10_000);
    const jsCompileCount = compileCount, game = new CountGame({ backend: "wasm" });
    return [jsCompileCount, compileCount, getLastAnswer(game, 1), kernelCallCount];`;
  expect(runInNewProcess(body, { before })).toEqual([0, 1, 3, 1]);
});

test('where WASM fails to compile, "auto" tries once and falls back to JS, and "wasm" throws', () => {
  const body = `failCompilation = true;
    const answers = [new CountGame(), new CountGame()].map((game) => getLastAnswer(game, 10_000));
    return [answers, new Game().backend, compileCount, getErrorMessage(() => new CountGame({ backend: "wasm" }))];`;
  expect(runInNewProcess(body, { before })).toEqual([[3, 3], "js", 1, expect.stringContaining("refused")]);
});

test.each(BACKENDS)("on %s, 10,000,000 rows into out need no array of their size", (backend) => {
  const body = `const game = new CountGame({ backend: "${backend}" });
    const [nexts, moves, turns] = [new Int32Array(1e7).fill(10), new Int32Array(1e7), new Float64Array(1e7)];
    const start = process.memoryUsage().arrayBuffers;
    const checkGrowth = (answers) => [answers.at(-1), (process.memoryUsage().arrayBuffers - start) / 1e6 < 2];
    return [checkGrowth(game.howManyBatch(3, 20, nexts, moves)), checkGrowth(game.turnsLeftBatch(3, 20, nexts, turns))].flat();`;
  expect(runInNewProcess(body)).toEqual([3, true, 5, true]);
});
