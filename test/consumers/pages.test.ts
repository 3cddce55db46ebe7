import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { build, createServer, preview } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import webpack from "webpack";
import { launchBrowser } from "../../scripts/browsers.js";
import { expectFallback, expectWasm, IMPORT, INSTALLED, REPORT, writeConsumer } from "./consumer";

const createHtml = (script) =>
  `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${script}"></script>`;
const APP = `${IMPORT} window.report = ${REPORT};`;
const LOOPBACK = { host: "127.0.0.1", port: 0 };

const serveFiles = (root, outDir, headers = {}) =>
  preview({ root, configFile: false, logLevel: "error", build: { outDir }, preview: { ...LOOPBACK, headers } });

/** The report is read from an attribute, as a strict policy forbids evaluating code. */
const PUBLISH_REPORT = `window.report.then((json) => { document.body.dataset.report = json; document.body.id = "done"; });`;

describe.each(["chromium", "firefox"])("in %s", (name) => {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  beforeAll(async () => {
    browser = await launchBrowser(name);
  });
  afterAll(() => browser?.close());

  async function loadReport(server) {
    const page = await browser.newPage();
    try {
      await page.goto(server.resolvedUrls.local[0]);
      return await page.locator("#done").getAttribute("data-report", { timeout: 60_000 });
    } finally {
      await page.close();
      await server.close();
    }
  }

  const writeUnbundledPage = (title, script) =>
    writeConsumer(`${name}-${title}`, {
      "site/index.html": createHtml("./app.js"),
      "site/winning-move.js": readFileSync(join(INSTALLED, "dist/index.js")),
      "site/app.js": `${script.replace('"winning-move"', '"./winning-move.js"')} ${PUBLISH_REPORT}`,
    });

  test("one file from the package runs on WASM, with no bundler", async () => {
    await expectWasm(await loadReport(await serveFiles(writeUnbundledPage("plain", APP), "site")));
  });

  test("a policy with wasm-unsafe-eval allows WASM", async () => {
    const headers = { "Content-Security-Policy": "script-src 'self' 'wasm-unsafe-eval'" };
    await expectWasm(await loadReport(await serveFiles(writeUnbundledPage("allowed", APP), "site", headers)));
  });

  describe("under a policy without it", () => {
    const headers = { "Content-Security-Policy": "script-src 'self'" };

    test("the JS backend is used, and fallbackReason names the policy", async () => {
      const report = await loadReport(await serveFiles(writeUnbundledPage("strict", APP), "site", headers));
      await expectFallback(report, /Content-Security-Policy.*wasm-unsafe-eval/);
    });

    test("many objects cause one violation", async () => {
      const script = `${IMPORT}
        let violationCount = 0;
        document.addEventListener("securitypolicyviolation", () => violationCount++);
        for (let game = 0; game < 5; game++) new CountGame().howManyBatch(3, 20, new Int32Array(1e4).fill(10));
        for (let game = 0; game < 5; game++) new TakeSubstringGame().grundy(239) + new SumGame().grundy([239]);
        window.report = new Promise((resolve) => setTimeout(() => resolve(violationCount), 1000));`;
      expect(await loadReport(await serveFiles(writeUnbundledPage("violations", script), "site", headers))).toBe("1");
    });
  });

  const writeApp = (title) =>
    writeConsumer(`${name}-${title}`, { "index.html": createHtml("./app.js"), "app.js": `${APP} ${PUBLISH_REPORT}` });

  test("Vite's dev server runs on WASM", async () => {
    const root = writeApp("vite-dev");
    const server = await createServer({
      root,
      cacheDir: join(root, "cache"),
      configFile: false,
      logLevel: "error",
      server: LOOPBACK,
    });
    await expectWasm(await loadReport(await server.listen()));
  });

  test("Vite's build runs on WASM, from one script", async () => {
    const root = writeApp("vite-build");
    const { output } = await build({ root, configFile: false, logLevel: "error" });
    expect(output.map(({ fileName }) => fileName.split(".").at(-1)).sort()).toEqual(["html", "js"]);
    await expectWasm(await loadReport(await serveFiles(root, "dist")));
  });

  test("webpack's build runs on WASM, from one script", async () => {
    const root = writeConsumer(`${name}-webpack`, {
      "dist/index.html": createHtml("./main.js"),
      "src/index.js": `${APP} ${PUBLISH_REPORT}`,
    });
    const stats = await promisify(webpack)({ mode: "production", context: root, output: { path: join(root, "dist") } });
    expect(stats.toJson()).toMatchObject({ errors: [], warnings: [], assets: [{ name: "main.js" }] });
    await expectWasm(await loadReport(await serveFiles(root, "dist")));
  });
});
