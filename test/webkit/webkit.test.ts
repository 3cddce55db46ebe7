// The page's main jobs and the library's answers, in Safari's engine.

import { readFileSync } from "node:fs";
import { preview } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { computeHash } from "../../bench/workloads/workload";
import { computeSha256, GRUNDY_CHECKSUM, TABLE_CHECKSUM } from "../support/checks";
import { computeNaiveTheory } from "../support/naive";
import { ENTER, startWebKit } from "./driver";

let server: Awaited<ReturnType<typeof preview>>;
let browser: Awaited<ReturnType<typeof startWebKit>>;

function serveLibrary({ middlewares }) {
  middlewares.use("/library.js", (_, response) => {
    response.writeHead(200, { "Content-Type": "text/javascript" }).end(readFileSync("dist/index.js"));
  });
}

beforeAll(async () => {
  const plugins = [{ name: "library", configurePreviewServer: serveLibrary }];
  server = await preview({ root: "demo", configFile: false, preview: { host: "127.0.0.1", port: 0 }, plugins });
  browser = await startWebKit();
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
});

async function openPage(url) {
  await browser.goTo("about:blank");
  await browser.goTo(server.resolvedUrls.local[0] + url);
  await expectText("#backend").toBe("Backend: WASM");
}

const expectText = (selector) =>
  expect.poll(() => browser.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector));

const expectUrl = () => expect.poll(() => browser.evaluate(() => location.search + location.hash));

async function fill(selector, text) {
  await browser.click(selector);
  await browser.evaluate(() => document.activeElement.select());
  await browser.type(text);
}

test("in Solve, each control gets its own click", async () => {
  await openPage("?n=239");
  await browser.click("#solve-misere");
  await expectUrl().toBe("?n=239&misere=1");
  await fill("#solve-n", "566");
  await expectText("#solve-verdict").toContain("Take 66.");
  await browser.click("#solve-game-count");
  await expectText("#solve-verdict").toContain("Say 2 numbers");
});

test("in Solve, a move's link and its row both follow it, and Back returns", async () => {
  await openPage("?n=239");
  await browser.click("#solve-take-9");
  await expectText("#solve-figure .position").toBe("230");
  await browser.back();
  await expectText("#solve-figure .position").toBe("239");
  await browser.click(".move-table tbody tr:nth-child(4) td:last-child");
  await expectText("#solve-figure .position").toBe("216");
});

test("a large position is solved in a worker", async () => {
  await openPage("?n=2812170748");
  await expectText("#solve-figure mark").toBe("17074");
});

test("in Play, a double press is one move, Undo takes it back, and the hints win", async () => {
  await openPage("?boards=3:9#play");
  await browser.click("#play-move-0-0", 2, 100);
  await expectText("#play-status").toContain("The opponent said");
  await expectUrl().toBe("?boards=3:9&moves=1,1#play");
  await browser.click("#play-undo");
  await expectUrl().toBe("?boards=3:9#play");
  for (let turn = 0; turn < 3; turn++) {
    await expectText("#play-status").toContain("Your move");
    await browser.click("#play-hint");
    await browser.click(".hinted");
  }
  await expectText("#play-status").toContain("You win");
});

test("the header and Back keep a game", async () => {
  await openPage("?n=239");
  for (const control of ["#to-play", "#play-new", "#play-move-0-0", "#to-solve"]) await browser.click(control);
  await expectText("#solve-verdict").toContain("Take 9.");
  await browser.back();
  await expectText("#play-log").toMatch(/The opponent .*You /s);
});

test("on the map, Go, the zoom and a click select a cell, which Solve then solves", async () => {
  await openPage("#map");
  await fill("#map-n", `154168${ENTER}`);
  await expectText("#map-zoom").toBe("128×");
  await browser.click("#map-out");
  await expectText("#map-zoom").toBe("64×");
  await browser.click("#map-colour-grundy");
  await browser.click("#map-frame");
  await expectText("#map-readout").toMatch(/154,168.*Grundy value 16/);
  await browser.click("#map-solve");
  await expectText("#solve-figure .position").toBe("154168");
});

test("the benchmark finishes and renders the speedup breakdown", { timeout: 400_000 }, async () => {
  await openPage("#benchmark");
  await browser.click("#bench-run");
  const getStatus = () => browser.evaluate(() => document.getElementById("bench-status").textContent);
  await expect.poll(getStatus, { timeout: 360_000, interval: 1000 }).toMatch(/^(Finished|The benchmark failed)/);
  expect(await getStatus()).toMatch(/^Finished/);
  await expectText("#bench-results").toContain("reach 1,000,000,000");
  await expectText(".breakdown").toMatch(/language.*algorithm.*SIMD/s);
});

test.each(["wasm", "js"])("the library's answers on %s are right", async (backend) => {
  await openPage("");
  const { table, grundy, ...report } = await browser.evaluate(
    `async (backend) => {
      const { CountGame, SumGame, TakeSubstringGame } = await import("/library.js");
      const game = new TakeSubstringGame({ backend, limit: 1e10, invalidAnswer: -2 });
      const everyN = Array.from({ length: 1e6 }, (_, row) => BigInt(row + 1));
      return {
        table: game.winningMoveBatch(everyN).join("\\n") + "\\n",
        grundy: game.grundyBatch(everyN).join("\\n") + "\\n",
        strongestPlay: [game.strongestMoveBatch(everyN), game.turnsLeftBatch(everyN)].map(${computeHash}),
        large: [...game.winningMoveBatch([2812170748, null])],
        count: [...new CountGame({ backend }).turnsLeftBatch([1, 3], BigInt64Array.of(2n ** 40n, 20n), [1, 10])],
        sum: new SumGame({ backend }).winningMove([239, 566]),
      };
    }`,
    backend,
  );
  const { strongestMove, turnsLeft } = computeNaiveTheory(1e6, false);
  const strongestPlay = [strongestMove, turnsLeft].map((answers) => computeHash(answers.subarray(1)));
  expect(report).toEqual({ strongestPlay, large: [17_074, -2], count: [2 ** 40, 5], sum: { board: 0, move: 2 } });
  expect([await computeSha256(table), await computeSha256(grundy)]).toEqual([TABLE_CHECKSUM, GRUNDY_CHECKSUM]);
});
