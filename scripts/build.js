// assembly/, src/ and bench/ → dist/

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { main as asc } from "assemblyscript/asc";
import { generateDtsBundle } from "dts-bundle-generator";
import { build } from "esbuild";
import { buildBench, getBenchNotice } from "./build-bench.js";
import { markBuilt } from "./build-hash.js";
import { getLoaderNotice, LOADER_BANNER, trimLoaderPlugin } from "./loader.js";

const KERNELS = ["outcomes", "grundy", "strongest", "count"];

/**
 * Compiles assembly/`name`/, and writes it as base64 to src/generated/`name`.ts.
 * @type {(name: string) => Promise<void>}
 */
async function compileKernel(name) {
  const { error } = await asc([`assembly/${name}/index.ts`, "--target", name], { stderr: process.stderr });
  if (error) throw error;
  const base64 = readFileSync(`build/${name}.wasm`, "base64");
  writeFileSync(`src/generated/${name}.ts`, `export default "${base64}" as string;\n`);
}

/** @type {(filter: RegExp, result: import("esbuild").OnResolveResult) => import("esbuild").Plugin} */
const createRedirectPlugin = (filter, result) => ({
  name: "redirect",
  setup: (plugin) => plugin.onResolve({ filter }, () => result),
});

/**
 * Whitespace would add 7% to a cold start, because Node parses the bundle as published. Identifiers are kept for stack
 * traces.
 */
const MINIFY_OPTIONS = {
  minifySyntax: true, // inlines constants, which would otherwise become variables that every loop reloads
  minifyWhitespace: true,
  lineLimit: 120,
};

/**
 * Each entry is one file: every further module adds to the time of a cold start.
 * @type {(outfile: string, format: "esm" | "cjs", plugins?: import("esbuild").Plugin[]) => Promise<unknown>}
 */
const bundleLibrary = (outfile, format, plugins = []) =>
  build({
    entryPoints: ["src/index.ts"],
    outfile,
    format,
    bundle: true,
    target: "es2022",
    platform: format === "cjs" ? "node" : "neutral",
    ...MINIFY_OPTIONS,
    banner: { js: LOADER_BANNER },
    plugins: [trimLoaderPlugin, ...plugins],
  });

/** CommonJS, because Node starts it sooner than an ES module. */
const bundleCommand = () =>
  build({
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/cli.cjs",
    format: "cjs",
    bundle: true,
    target: "node26",
    platform: "node",
    ...MINIFY_OPTIONS,
    define: { "import.meta.url": "__filename" },
    plugins: [createRedirectPlugin(/^(\.\.\/)+index\.js$/, { path: "./index.cjs", external: true })],
  });

/** @type {() => string} */
const getCommandNotice = () =>
  `The command and the benchmark include a part of @exodus/bytes.\n\n${readFileSync("node_modules/@exodus/bytes/LICENSE", "utf8")}`;

/** @type {() => void} */
function writeTypes() {
  const output = { exportReferencedTypes: false, noBanner: true };
  const [types = ""] = generateDtsBundle([{ filePath: "src/index.ts", output }], {
    preferredConfigPath: "tsconfig.json",
  });
  writeFileSync("dist/index.d.ts", types);
  writeFileSync("dist/index.d.cts", types);
}

rmSync("dist", { recursive: true, force: true });
rmSync("src/generated", { recursive: true, force: true });
mkdirSync("src/generated");
for (const name of [...KERNELS, "text", "baselines"]) await compileKernel(name);
await Promise.all([
  bundleLibrary("dist/index.js", "esm"),
  bundleLibrary("dist/index.cjs", "cjs"),
  // Cloudflare Workers compile WASM only on upload, so there each kernel is a module of its own.
  bundleLibrary(
    "dist/workerd.js",
    "esm",
    KERNELS.map((name) =>
      createRedirectPlugin(new RegExp(`generated/${name}`), { path: `./${name}.wasm`, external: true }),
    ),
  ),
  bundleCommand(),
  buildBench(),
]);
for (const name of KERNELS) copyFileSync(`build/${name}.wasm`, `dist/${name}.wasm`);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", [getLoaderNotice(), getCommandNotice(), getBenchNotice()].join("\n"));
writeTypes();
markBuilt();
