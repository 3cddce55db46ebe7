import { instantiateSync } from "@assemblyscript/loader";
import { getErrorMessage } from "../validation/errors.js";
import { decodeBase64 } from "./base64.js";

/**
 * A kernel as base64, or as a compiled module in the build for Cloudflare Workers, which compile WASM only on upload.
 */
export type KernelSource = string | WebAssembly.Module;

/** An exported WASM global that holds a byte offset into the kernel's memory. */
export interface ExportedAddress {
  value: number;
}

export const NO_WASM_MESSAGE = "This runtime has no WebAssembly";

function explainFailure(bytes: Uint8Array<ArrayBuffer>, error: unknown): string {
  if (!WebAssembly.validate(bytes)) return "This runtime does not support WebAssembly SIMD";
  // The module is valid, so a CompileError or an EvalError means that a policy forbids compilation.
  const isForbidden = /^(Compile|Eval)Error$/.test((error as Error | undefined)?.name ?? "");
  return isForbidden
    ? "This runtime forbids compiling WebAssembly; a Content-Security-Policy must allow 'wasm-unsafe-eval'"
    : "WebAssembly failed to compile";
}

/** Compiles `source`. On failure, throws an error that names the feature or permission that the runtime lacks. */
export function compile(source: KernelSource): WebAssembly.Module {
  if (typeof source !== "string") return source;
  if (typeof WebAssembly === "undefined") throw new Error(NO_WASM_MESSAGE);
  const bytes = decodeBase64(source);
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw new Error(`${explainFailure(bytes, cause)} (${getErrorMessage(cause)})`, { cause });
  }
}

export function instantiate<Exports>(module: WebAssembly.Module): Exports {
  return instantiateSync(module, {}).exports as Exports;
}
