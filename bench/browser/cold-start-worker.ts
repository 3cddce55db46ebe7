import { dispatchRequest, type Request } from "../timing/connection.js";
import { runColdStart } from "../workloads/cold-start.js";

// Engines cache compiled code by module bytes, and earlier workers have compiled this kernel.
// A custom section with a random name forces a cache miss.
if (typeof WebAssembly === "object") {
  const name = Array.from({ length: 8 }, () => 97 + Math.floor(Math.random() * 26));
  const section = [0, 1 + name.length, name.length, ...name];
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]: [Uint8Array]): WebAssembly.Module {
      const unique = new Uint8Array(bytes.length + section.length);
      unique.set(bytes);
      unique.set(section, bytes.length);
      return new Module(unique);
    },
  });
}

self.onmessage = async ({ data }: MessageEvent<Request>) =>
  self.postMessage(await dispatchRequest({ runColdStart }, data));
