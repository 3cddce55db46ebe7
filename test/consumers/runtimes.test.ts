import { copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { describe, expect, test } from "vitest";
import { findProgram } from "../../scripts/browsers.js";
import { computeSha256, TABLE_CHECKSUM } from "../support/checks";
import { runProgram } from "../support/packed";
import {
  expectFallback,
  expectWasm,
  extractCodeBlocks,
  getToolPath,
  IMPORT,
  INSTALLED,
  REPORT,
  REQUIRE,
  readPage,
  temporaryDirectory,
  writeConsumer,
} from "./consumer";

const directory = writeConsumer("runtimes", {
  "import.mjs": `${IMPORT} ${REPORT}.then(console.log);`,
  "require.cjs": `${REQUIRE} ${REPORT}.then(console.log);`,
  "thread.mjs": `${IMPORT} import { isMainThread, parentPort, Worker } from "node:worker_threads";
    if (isMainThread) new Worker(new URL(import.meta.url)).on("message", console.log);
    else parentPort.postMessage(await ${REPORT});`,
  "shared-table.mjs": extractCodeBlocks(readPage("docs/hosts.md"), "js")[0],
  "snapshot.mjs": `${IMPORT} import { startupSnapshot } from "node:v8";
    const [game, frozen, sum] = [new TakeSubstringGame(), Object.freeze(new TakeSubstringGame()), new SumGame()];
    const getState = () => [game.backend, game.fallbackReason ?? null, game.winningMove(239), frozen.grundy(239), sum.grundy([239])];
    const before = getState();
    startupSnapshot.setDeserializeMainFunction(() => console.log(JSON.stringify([before, getState(), new TakeSubstringGame().backend])));`,
  "western.csv": Buffer.from('id,\x80\n1,"23,900"\n2,239\n', "latin1"),
  "utf16.csv": Buffer.from("\ufeff3,20,10\r\n", "utf16le"),
  "early.mjs": `${IMPORT} const outcome = await new TakeSubstringGame().prepare().then(() => "done", String);
    export default { fetch: () => new Response(outcome) };`,
  "print.mjs": `${IMPORT} ${REPORT}.then(print, print);`,
  "fetch.mjs": `${IMPORT} export default { fetch: async () => new Response(await ${REPORT}) };`,
  "abort.mjs": `${IMPORT} export default { async fetch() {
    const controller = new AbortController();
    setTimeout(() => controller.abort("aborted"), 50);
    const prepared = new TakeSubstringGame({ limit: 1e10 }).prepare({ signal: controller.signal });
    return new Response(await prepared.then(() => "done", String));
  } };`,
});

const bundleEntry = (entry, outfile, options) =>
  build({ absWorkingDir: directory, entryPoints: [entry], outfile, bundle: true, ...options });

describe("Node", () => {
  const runNode = (...args) => runProgram(directory, "node", ...args);
  const runCommand = (...args) => runNode(join(INSTALLED, "dist/cli.cjs"), ...args);

  test.each(["import.mjs", "require.cjs", "thread.mjs"])("runs %s on WASM", async (file) => {
    await expectWasm(runNode(file));
  });

  test("shares one table between threads, as the manual says", () => {
    expect(runNode("shared-table.mjs")).toBe("9\n");
  });

  test("switches to WASM in an object created while a snapshot was built", async () => {
    await bundleEntry("snapshot.mjs", "snapshot.cjs", { platform: "node" });
    runNode("--snapshot-blob", "snapshot.blob", "--build-snapshot", "snapshot.cjs");
    expect(JSON.parse(runNode("--snapshot-blob", "snapshot.blob"))).toEqual([
      ["js", "This runtime has no WebAssembly", 9, 4, 4],
      ["wasm", null, 9, 4, 4],
      "wasm",
    ]);
  });

  test("runs the command", async () => {
    expect(await computeSha256(runCommand("substring", "--range", "1..1000000", "--backend", "wasm"))).toBe(
      TABLE_CHECKSUM,
    );
    expect(runCommand("substring", "--input", "western.csv", "--column", "€")).toBe("-1\n9\n");
    expect(runCommand("count", "--input", "utf16.csv", "--append")).toBe("\ufeff3,20,10,3\r\n");
    expect(runCommand("sum", "239", "566", "3:20:10")).toBe("1 39\n");
    expect(runCommand("bench", "--quick", "--filter", "table to 1,000,000")).toMatch(
      /WASM is \d.* faster .* than tuned textbook JS/,
    );
  });
});

test("Deno runs on WASM, with no permissions", async () => {
  await expectWasm(runProgram(directory, getToolPath("deno"), "run", "--no-prompt", "import.mjs"));
});

test("Bun runs on WASM", async () => {
  await expectWasm(runProgram(directory, getToolPath("bun"), "run", "--no-install", "import.mjs"));
});

test("Safari's engine runs on WASM", async () => {
  await bundleEntry("print.mjs", "jsc.js", { format: "iife" });
  await expectWasm(runProgram(directory, findProgram("jsc"), "jsc.js"));
});

test.each([
  ["import.mjs", "esm"],
  ["import.mjs", "cjs"],
  ["require.cjs", "cjs"],
])("esbuild bundles %s for Node as one %s file, which runs elsewhere on WASM", async (entry, format) => {
  const name = `${entry}.bundle.${format === "esm" ? "mjs" : "cjs"}`;
  await bundleEntry(entry, name, { platform: "node", format, minify: true });
  const targetDirectory = join(temporaryDirectory, `moved-${name}`);
  mkdirSync(targetDirectory);
  copyFileSync(join(directory, name), join(targetDirectory, name));
  await expectWasm(runProgram(targetDirectory, "node", name));
});

async function runOnWorkerd(entry) {
  // As wrangler bundles: with the workerd condition, and each .wasm file as a module of its own.
  const options = { format: "esm", conditions: ["workerd", "worker", "browser"], loader: { ".wasm": "copy" } };
  await bundleEntry(entry, `workerd/${entry}`, options);
  const modulesRoot = join(directory, "workerd");
  const kernels = readdirSync(modulesRoot).filter((name) => name.endsWith(".wasm"));
  const modules = [
    { type: "ESModule", path: join(modulesRoot, entry) },
    ...kernels.map((name) => ({ type: "CompiledWasm", path: join(modulesRoot, name) })),
  ];
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({ cf: false, compatibilityDate: "2026-04-01", modulesRoot, modules }),
  );
  try {
    return await (await miniflare.dispatchFetch("http://localhost/")).text();
  } finally {
    await miniflare.dispose();
  }
}

test("Cloudflare Workers run on WASM", async () => {
  await expectWasm(await runOnWorkerd("fetch.mjs"));
});

test("on Cloudflare Workers, a timer can abort prepare", async () => {
  expect(await runOnWorkerd("abort.mjs")).toBe("aborted");
});

test("Cloudflare Workers reject prepare at the top level", async () => {
  expect(await runOnWorkerd("early.mjs")).toMatch(/Disallowed operation called within global scope/);
});

test.each(["node", "jsdom"])("Jest runs on WASM in its %s environment", async (environment) => {
  const jestDirectory = writeConsumer(`jest-${environment}`, {
    "package.json": "{}",
    "game.test.js": `${REQUIRE}
      test("the games", async () => {
        const foreign = require("vm").runInNewContext("new Int32Array(100).fill(239)");
        expect(new TakeSubstringGame().winningMoveBatch(foreign, foreign)[99]).toBe(9);
        expect(new CountGame().howManyBatch(3, 20, foreign, foreign)[99]).toBe(-1);
        require("fs").writeFileSync("report.json", await ${REPORT});
      }, 60000);`,
  });
  runProgram(jestDirectory, getToolPath("jest"), "--env", environment, "--no-cache", "--no-watchman");
  await expectWasm(readFileSync(join(jestDirectory, "report.json"), "utf8"));
});

test("with no Uint8Array.fromBase64, the kernels still load", async () => {
  await expectWasm(
    runProgram(directory, "node", "--import", "data:text/javascript,delete Uint8Array.fromBase64", "import.mjs"),
  );
});

test("with no WebAssembly, the JS backend is used, with a fallbackReason", async () => {
  await expectFallback(runProgram(directory, "node", "--jitless", "import.mjs"), /no WebAssembly/);
});

test("with no SIMD, the JS backend is used, with a fallbackReason", async () => {
  expect(process.arch, "the flag that turns SIMD off exists on x64 alone").toBe("x64");
  await expectFallback(runProgram(directory, "node", "--no-enable-sse4-1", "import.mjs"), /SIMD/);
});
