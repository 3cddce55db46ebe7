// Bundles @assemblyscript/loader into the library, without the parts that the kernels do not use and some runtimes
// cannot run.

import { readFileSync } from "node:fs";

/** @type {[pattern: RegExp, replacement: string][]} */
const REPLACEMENTS = [
  // Throws in runtimes without TextDecoder, such as Jest's jsdom and jsc. The kernels pass no strings.
  [/^const utf16 = new TextDecoder.*$/m, ""],
  // Writes to a global, and serves only exported classes. The kernels export none.
  [/^Object\.hasOwn = [^}]*\};$/m, ""],
  // Wraps every export, which slows each call, and brings in 2 kB of helpers for strings and arrays.
  [/(?<=const exports = )postInstantiate\(extended, instance\)/g, "instance.exports"],
  // Builds the imports `abort`, `trace` and `seed`, in 0.4 kB gzipped. The kernels import nothing.
  [/(?<=const extended = )preInstantiate\(imports\)/g, "{}"],
];

export const LOADER_BANNER =
  "/*! winning-move, MIT. Includes @assemblyscript/loader, Apache-2.0, less unused parts. */";

/** @type {import("esbuild").Plugin} */
export const trimLoaderPlugin = {
  name: "trimmed-loader",
  setup: (plugin) =>
    plugin.onLoad({ filter: /@assemblyscript[\\/]loader[\\/]index\.js$/ }, ({ path }) => {
      let contents = readFileSync(path, "utf8");
      for (const [pattern, replacement] of REPLACEMENTS) {
        if (contents.search(pattern) < 0) throw new Error(`The loader has changed: it no longer matches ${pattern}`);
        contents = contents.replace(pattern, replacement);
      }
      return { contents };
    }),
};

/**
 * The loader's package has no licence files of its own. They are those of the compiler.
 * @type {() => string}
 */
export function getLoaderNotice() {
  const files = ["NOTICE", "LICENSE"].map((name) => readFileSync(`node_modules/assemblyscript/${name}`, "utf8"));
  return ["The library's files include @assemblyscript/loader, a part of AssemblyScript.\n", ...files].join("\n");
}
