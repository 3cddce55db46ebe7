// Serves the built page under a sub-path, opens it in a browser, and fails a test on any console error or outside request.

import axe from "axe-core";
import { preview } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, expect, inject } from "vitest";
import { launchBrowser } from "../../scripts/browsers.js";

export const BROWSER = inject("browser");
export const DESKTOP = { viewport: { width: 1200, height: 900 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };

/**
 * Test options that run a test in Firefox as well as in Chromium. Use them for a view's main job, and for behaviour that
 * depends on the engine: layout, canvas, focus, input events, session history and workers.
 */
export const CROSS_BROWSER = { tags: ["cross-browser"] };

/** Equals `REPLY_DELAY_MS` in demo/src/play/view.ts. input.test.ts asserts that the page's timer has this delay. */
export const REPLY_DELAY_MS = 600;

let browser: Awaited<ReturnType<typeof launchBrowser>>;
let server: Awaited<ReturnType<typeof preview>>;
let errors = [];
let blockedFiles: RegExp | undefined;
let isMissingExpected = false;

function serveUnlessBlocked(request, response, next) {
  if (blockedFiles?.test(request.url)) response.writeHead(404).end();
  else next();
}

beforeAll(async () => {
  server = await preview({
    root: "demo",
    configFile: false,
    appType: "mpa",
    base: "/some/path/",
    preview: { host: "127.0.0.1", port: 0 },
    plugins: [
      { name: "outage", configurePreviewServer: ({ middlewares }) => void middlewares.use(serveUnlessBlocked) },
    ],
  });
  browser = await launchBrowser(BROWSER);
});

// vitest's own tag filter is a CLI option, which cannot differ between projects.
beforeEach(({ task, skip }) => {
  skip(BROWSER !== "chromium" && !task.tags?.includes("cross-browser"), "runs in Chromium only");
});

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  const found = errors.filter((error) => !(isMissingExpected && /404|MIME|Loading|failed to load/i.test(error)));
  errors = [];
  blockedFiles = undefined;
  isMissingExpected = false;
  expect(found).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
});

/** The server responds with 404 for `files`, until the returned function is called. */
export function blockFiles(files: RegExp) {
  blockedFiles = files;
  isMissingExpected = true;
  return () => {
    blockedFiles = undefined;
  };
}

export const resolveUrl = (url) => server.resolvedUrls.local[0] + url;

/** Runs in the page. Sets the delay of every `setTimeout` of `replyDelayMs` to 0. */
function removeReplyDelay(replyDelayMs) {
  const nativeSetTimeout = setTimeout;
  window.setTimeout = (callback, ms, ...args) => nativeSetTimeout(callback, ms === replyDelayMs ? 0 : ms, ...args);
}

/** `before` is an init script. With `instantReplies`, the opponent's reply is shown without its delay. */
export async function openPage(url = "", { before, instantReplies = false, ...options } = {}) {
  const page = await (await browser.newContext({ ...DESKTOP, ...options })).newPage();
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => {
    if (!/^(data|blob):/.test(request.url()) && !request.url().startsWith(resolveUrl(""))) errors.push(request.url());
  });
  if (instantReplies) await page.addInitScript(removeReplyDelay, REPLY_DELAY_MS);
  if (before) await page.addInitScript(before);
  await page.goto(resolveUrl(url));
  return page;
}

export const expectText = (page, selector) => expect.poll(() => page.locator(selector).innerText());

export const getUrl = (page) => page.evaluate(() => location.search + location.hash);

/** Returns the URL's query parameters as numbers. */
export async function getUrlState(page) {
  const query = new URLSearchParams((await getUrl(page)).split("#")[0]);
  return Object.fromEntries([...query].map(([key, value]) => [key, Number(value)]));
}

export const readNumber = async (page, selector) => Number((await page.innerText(selector)).replace(/\D/g, ""));

export const expectTurnCount = (page) => expect.poll(() => page.$eval("#play-log", (log) => log.start));

/** Waits for the opponent's reply. */
export const waitForReply = (page) => expectText(page, "#play-status").not.toContain("opponent’s move");

export async function playMoves(page, count) {
  for (let move = 0; move < count; move++) {
    await page.press("#play-move-0-0", "Enter");
    await waitForReply(page);
  }
}

export const expectFocus = (page) => expect.poll(() => page.evaluate(() => document.activeElement.id));

export async function getCentre(page, selector) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

/** Playwright cannot tap in a stock Firefox. */
export const tap = (page, point) =>
  BROWSER === "firefox" ? page.mouse.click(...point) : page.touchscreen.tap(...point);

/** Dispatches `count` clicks at `point` with increasing `detail`, independently of the machine's load. */
export function clickRepeatedly(page, point, count) {
  return page.evaluate(
    ([[clientX, clientY], count]) => {
      for (let detail = 1; detail <= count; detail++) {
        const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail, clientX, clientY });
        document.elementFromPoint(clientX, clientY).dispatchEvent(click);
      }
    },
    [point, count],
  );
}

export async function holdEnter(page) {
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
}

/** Playwright cannot set a stock Firefox's colour scheme, so this switches the dark rules themselves. */
function setDark(page, isDark) {
  return page.evaluate((isDark) => {
    const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
    window.darkRule ??= rules.find((rule) => rule.media?.mediaText.includes("dark"));
    window.darkRule.media.mediaText = isDark ? "all" : "not all";
    document.documentElement.style.colorScheme = isDark ? "dark" : "light";
  }, isDark);
}

/** Checks both the light and the dark colour scheme. */
export async function expectAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const isDark of [true, false]) {
    await setDark(page, isDark);
    const violations = await page.evaluate(async () =>
      (await window.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`),
    );
    expect(violations).toEqual([]);
  }
  const overflowing = await page.$$eval("html, .card, .board, #play-status", (boxes) =>
    boxes
      .filter((box) => box.scrollWidth > box.clientWidth || (box.id && box.scrollHeight > box.clientHeight))
      .map((box) => box.id || box.className || box.tagName),
  );
  expect(overflowing).toEqual([]);
}
