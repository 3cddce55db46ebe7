import { expect, test } from "vitest";
import { computeChecksum, TABLE_CHECKSUM } from "../support/checks";

test("a module worker fills the whole table on WASM", async () => {
  const worker = new Worker(new URL("./table-worker.ts", import.meta.url), { type: "module" });
  const { data } = await new Promise((resolve, reject) => {
    worker.onmessage = resolve;
    worker.onerror = reject;
  });
  worker.terminate();
  expect(data.backend).toBe("wasm");
  expect(await computeChecksum(data.table.subarray(1))).toBe(TABLE_CHECKSUM);
});
