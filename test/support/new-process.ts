import { expect } from "vitest";
import { runNode } from "./command";

/** Runs `body` in a new process, after the script `before` and the import, and returns its result. */
export function runInNewProcess(body, { before = "", flags = [] } = {}) {
  const script = `${before}
    const { TakeSubstringGame: Game, CountGame, SumGame } = await import("winning-move");
    const getErrorMessage = (call) => { try { call(); } catch (error) { return error.message; } };
    console.log(JSON.stringify(await (async () => { ${body} })()));`;
  const { stdout, stderr, status } = runNode([...flags, "--input-type=module", "--eval", script]);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

export const COMPILE_COUNTER_SCRIPT = `
  let compileCount = 0, failCompilation = false;
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, args) {
      compileCount++;
      if (failCompilation) throw new WebAssembly.CompileError("refused");
      return new Module(...args);
    },
  });`;
