import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { build as viteBuild } from "vite";
import { describe, expect, test } from "vitest";
import { runProgram } from "../support/packed";
import { getRootToolPath, getToolPath, IMPORT, INSTALLED, project, tarball, writeConsumer } from "./consumer";

test("publint and attw report no problem", () => {
  expect(runProgram(project, getToolPath("publint"), "run", "--strict", tarball)).toContain("All good");
  expect(runProgram(project, getToolPath("attw"), tarball)).toContain("No problems found");
});

test("the loader's version is exact, as the build edits its source and Yarn ignores the lock file", () => {
  const { dependencies } = JSON.parse(readFileSync(join(INSTALLED, "package.json"), "utf8"));
  expect(dependencies["@assemblyscript/loader"]).toMatch(/^\d+\.\d+\.\d+$/);
});

test("the tarball holds only what users need", () => {
  expect(readdirSync(INSTALLED).sort()).toEqual([
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    "dist",
    "docs",
    "package.json",
  ]);
  expect(readdirSync(join(INSTALLED, "dist")).sort()).toEqual([
    "THIRD-PARTY-NOTICES.txt",
    "bench",
    "cli.cjs",
    "count.wasm",
    "grundy.wasm",
    "index.cjs",
    "index.d.cts",
    "index.d.ts",
    "index.js",
    "outcomes.wasm",
    "strongest.wasm",
    "workerd.js",
  ]);
});

test("every link in the installed manual leads to a file, and to a heading in it", () => {
  const pages = ["README.md", "CHANGELOG.md", ...readdirSync(join(INSTALLED, "docs")).map((name) => `docs/${name}`)];
  const getAnchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/^#+ |[^\p{L}\d -]/gu, "")
      .replaceAll(" ", "-");
  const isValidLink = (page, link) => {
    const [path, anchor] = link.split("#");
    const file = join(INSTALLED, path ? join(dirname(page), path) : page);
    return (
      existsSync(file) &&
      (!anchor ||
        readFileSync(file, "utf8")
          .match(/^#+ .*/gm)
          .map(getAnchor)
          .includes(anchor))
    );
  };
  const links = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) => {
      const matches = readFileSync(join(INSTALLED, page), "utf8").matchAll(/\]\((?!https:)([^)]+)\)/g);
      return Array.from(matches, ([, link]) => [page, link]);
    });
  expect(links).toContainEqual(["README.md", "docs/api.md"]);
  expect(links.filter(([page, link]) => !isValidLink(page, link))).toEqual([]);
});

describe("what a browser downloads", () => {
  async function bundleMinified(names) {
    const stdin = { contents: `export { ${names} } from "winning-move";`, resolveDir: project };
    const { outputFiles } = await build({ stdin, bundle: true, minify: true, format: "esm", write: false });
    return outputFiles[0].text;
  }
  const countKernels = (code) => code.split("AGFzbQ").length - 1;
  const LOADER_MARKER = "instanceof WebAssembly.Module";

  test("everything takes at most 27 kB, minified and gzipped, with the kernels and the loader", async () => {
    const code = await bundleMinified("CountGame, SumGame, TakeSubstringGame");
    console.log(`Everything: ${gzipSync(code).length} bytes`);
    expect(gzipSync(code).length).toBeLessThanOrEqual(27_000);
    expect([countKernels(code), code.includes(LOADER_MARKER)]).toEqual([4, true]);
  });

  test("CountGame alone takes at most 8.5 kB, with its own kernel and no other, with esbuild and with Vite", async () => {
    const root = writeConsumer("count-only", {
      "index.html": '<script type="module">import { CountGame } from "winning-move"; window.game = CountGame;</script>',
    });
    const { output } = await viteBuild({ root, configFile: false, logLevel: "error" });
    for (const code of [await bundleMinified("CountGame"), output[0].code]) {
      expect([code.includes("howMany"), countKernels(code)]).toEqual([true, 1]);
      console.log(`CountGame alone: ${gzipSync(code).length} bytes`);
      expect(gzipSync(code).length).toBeLessThanOrEqual(8500);
    }
  });
});

describe("a strict TypeScript project compiles", () => {
  const source = `${IMPORT}
    import type { Backend, Board, Column, CountBoard, CountGameOptions, PositionColumn, PrepareOptions } from "winning-move";
    import type { SumGameOptions, SumMove, TakeSubstringGameOptions } from "winning-move";
    // @ts-expect-error This one is not exported.
    import type { AbortSignalLike } from "winning-move";
    const options: TakeSubstringGameOptions = { backend: "auto", limit: 1e7 };
    const game = new TakeSubstringGame(options);
    const column: Column = [3];
    export const answerColumn = (positions: PositionColumn): Int32Array => game.winningMoveBatch(positions);
    export const columns: PositionColumn[] = [[239, 566n, null], new Int32Array(1), new BigInt64Array(1)];
    // @ts-expect-error A scalar is a Column, but not a PositionColumn.
    export const scalar: PositionColumn = 239;
    const prepare: PrepareOptions = { onProgress: (fraction) => fraction.toFixed() };
    export const results: [Backend, Int32Array, number[], Promise<void>] =
      [game.backend, new CountGame().howManyBatch(column, 20, 10), [...game.losingPositions(1, 9)], game.prepare(prepare)];
    const rules: CountGameOptions = { misere: true, backend: "js" };
    const board: CountBoard = { maxAdd: 3, goal: 20, next: 10 };
    const boards: readonly Board[] = [239, board];
    const sumOptions: SumGameOptions = { backend: "js" };
    export const theory: [SumMove | null, Uint8Array, Int32Array] =
      [new SumGame(sumOptions).winningMove(boards), game.grundyTable(), new CountGame(rules).howManyBatch(3, new BigInt64Array(0), 1)];
    const cells: (bigint | number | null)[] = [239n, null, 566];
    export const bulk: [Int32Array, Int32Array, Float64Array] = [new TakeSubstringGame({ invalidAnswer: -2 }).turnsLeftBatch(cells),
      new CountGame({ invalidAnswer: -2 }).howManyBatch(3, cells, 1), game.listLosingPositions(1, 9)];
    export const loose: [Float64Array, number] =
      [new CountGame().turnsLeftBatch(3, [20, undefined], 1), new SumGame().grundy(Int32Array.of(239, 566))];
    // @ts-expect-error A string is not a column.
    game.winningMoveBatch("239");
    // @ts-expect-error A Set has no length.
    game.winningMoveBatch(new Set([239]));
    // @ts-expect-error A position is a number.
    game.winningMove("239");`;
  const browserSource = `${source}
    import type { IndexedError } from "winning-move";
    game.prepare({ signal: new AbortController().signal });
    const count = new CountGame();
    const allocated = [game.winningMoveBatch([239]), game.winningMoveBatch([239], undefined), game.winningMoveRange(1, 9), game.table(),
      game.grundyTable(), game.grundyBatch([239]), game.strongestMoveBatch([239]), game.turnsLeftBatch([239]), game.listLosingPositions(1, 9),
      count.howManyBatch(3, 20, 1), count.grundyBatch(3, 20, 1), count.strongestMoveBatch(3, 20, 1), count.turnsLeftBatch(3, 20, 1),
      game.winningMoveBatch([239], new Int32Array(1)), game.grundyTable(new Uint8Array(2e6)), count.turnsLeftBatch(3, 20, 1, new Float64Array(1))];
    export const bodies = allocated.map((answers) => [new Response(answers), new Blob([answers]), crypto.subtle.digest("SHA-256", answers)]);
    export const getRowIndex = (error: unknown): number => (error as IndexedError).index;
    export const byName = (name: "howMany" | "turnsLeft") => count[\`\${name}Batch\`](3, 20, 1);
    export const tableByName = (name: "table" | "grundyTable") => game[name]();
    export const stub: Pick<TakeSubstringGame, "winningMoveBatch"> = { winningMoveBatch: () => new Int32Array(1) };
    export const into = <Out extends Int32Array>(out?: Out): Int32Array => game.table(out);
    const shared = new Int32Array(new SharedArrayBuffer(4));
    export const sharedResults: Int32Array<SharedArrayBuffer>[] = [game.winningMoveBatch([239], shared), count.howManyBatch(3, 20, 1, shared)];
    // @ts-expect-error A new array is not shared.
    export const wronglyShared: Int32Array<SharedArrayBuffer> = game.table();`;

  test.each([
    ["7", "nodenext", "nodenext", ["es2022"], source],
    ["7", "bundler", "preserve", ["es2022"], source],
    ["7", "bundler", "esnext", ["es2022", "dom"], browserSource],
    ["5.7", "nodenext", "nodenext", ["es2022", "dom"], browserSource],
  ])(
    "on TypeScript %s, with %s resolution, module %s and the libraries %j",
    (version, moduleResolution, module, lib, code) => {
      const compilerOptions = {
        strict: true,
        skipLibCheck: false,
        noEmit: true,
        types: [],
        target: "es2022",
        module,
        moduleResolution,
        lib,
      };
      const files = { "tsconfig.json": JSON.stringify({ compilerOptions }), "a.mts": code };
      const directory = writeConsumer(
        `types-${version}-${module}`,
        module === "nodenext" ? { ...files, "b.cts": code } : files,
      );
      const tsc =
        version === "7"
          ? getRootToolPath("tsc")
          : join(import.meta.dirname, `node_modules/typescript-${version}/bin/tsc`);
      expect(runProgram(directory, tsc, "--version")).toContain(`Version ${version}.`);
      expect(runProgram(directory, tsc)).toBe("");
    },
  );
});
