// The server example of docs/api.md, as it is printed, on a loopback port.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { findFreePort } from "../support/port";
import { extractCodeBlocks, readPage, writeConsumer } from "./consumer";

const [example] = extractCodeBlocks(readPage("docs/api.md"), "js");
const directory = writeConsumer("server", {
  "server.mjs": example,
  // Node aligns the Buffers that it allocates, so this preload moves each body to an odd byteOffset.
  "unaligned.mjs": `import { syncBuiltinESMExports } from "node:module";
    import consumers from "node:stream/consumers";
    const { buffer } = consumers;
    consumers.buffer = async (stream) => Buffer.concat([Buffer.alloc(1), await buffer(stream)]).subarray(1);
    syncBuiltinESMExports();`,
});

describe.each([
  ["aligned", []],
  ["unaligned", ["--import", "./unaligned.mjs"]],
])("the server example, with an %s Buffer", (_, nodeFlags) => {
  let server: ReturnType<typeof spawn>;
  let port: number;

  const postBody = (body) => fetch(`http://127.0.0.1:${port}`, { method: "POST", body, duplex: "half" });

  async function fetchAnswers(positions) {
    const response = await postBody(Float64Array.from(positions));
    expect([response.status, response.headers.get("content-type")]).toEqual([200, "application/octet-stream"]);
    return [...new Int32Array(await response.arrayBuffer())];
  }

  beforeAll(async () => {
    port = await findFreePort();
    const options = { cwd: directory, env: { ...process.env, PORT: port }, stdio: ["ignore", "ignore", "inherit"] };
    server = spawn(process.execPath, [...nodeFlags, "server.mjs"], options);
    await vi.waitFor(() => postBody(""), { timeout: 100_000, interval: 200 });
  });

  afterAll(() => server?.kill());

  test("answers small and large positions, and gives -2 to each invalid row", async () => {
    expect(await fetchAnswers([239, 0, 2_812_170_748])).toEqual([9, -2, 17_074]);
    expect(await fetchAnswers([Number.NaN, 1.5, 1e10 + 1, -1, 230])).toEqual([-2, -2, -2, -2, -1]);
    expect(await fetchAnswers([])).toEqual([]);
  });

  test("answers a body of the maximum length", async () => {
    const answers = await fetchAnswers(new Float64Array(1e6).fill(566));
    expect([answers.length, ...new Set(answers)]).toEqual([1e6, 66]);
  });

  test.each([1, 12, 23])("rejects a body of %i bytes", async (byteLength) => {
    const response = await postBody(new Uint8Array(byteLength));
    expect([response.status, await response.text()]).toEqual([400, expect.stringContaining("multiple of 8")]);
  });

  test("rejects a body that is too long, or has no Content-Length", async () => {
    expect((await postBody(new Uint8Array(8_000_008))).status).toBe(413);
    expect((await postBody(new Blob([Float64Array.of(239)]).stream())).status).toBe(411);
  });

  test("keeps running after a client disconnects in the middle of a body", async () => {
    const socket = connect(port, "127.0.0.1");
    socket.end("POST / HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 16\r\n\r\n1234").resume();
    await once(socket, "close");
    expect(await fetchAnswers([239])).toEqual([9]);
  });
});
