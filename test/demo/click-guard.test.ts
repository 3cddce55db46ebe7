// The click guard: a second click hits no control that the first moved under the pointer, and enabled controls work.

import { describe, expect, test } from "vitest";
import {
  BROWSER,
  CROSS_BROWSER,
  expectText,
  expectTurnCount,
  getCentre,
  getUrl,
  getUrlState,
  openPage,
  PHONE,
  readNumber,
  tap,
} from "./site";

/** Playwright cannot tap in a stock Firefox. A finger's second tap lands a little to one side. */
async function doubleTap(page, [x, y]) {
  if (BROWSER === "firefox") return page.mouse.dblclick(x, y, { delay: 40 });
  await page.touchscreen.tap(x, y);
  await page.touchscreen.tap(x + 8, y + 5);
}

const waitForClickGuard = (page) => page.waitForSelector(".click-guard", { state: "detached" });

/** Scrolls the control to `fraction` of the window's height, as far as the page allows. */
async function scrollToFraction(page, selector, fraction) {
  await page.$eval(
    selector,
    (target, fraction) => scrollBy(0, target.getBoundingClientRect().top - fraction * innerHeight),
    fraction,
  );
  return getCentre(page, selector);
}

/** Returns the state that a tap can change. */
const getPageState = (page) =>
  page.evaluate(() => ({
    url: location.search + location.hash,
    focus: document.activeElement.id,
    choices: [...document.querySelectorAll("input:checked")].map(({ id }) => id),
    problems: [...document.querySelectorAll(".problem")].map(({ textContent }) => textContent).join(""),
  }));

describe("on a phone, a double tap does what one tap does", () => {
  const fillTarget = (page) => page.fill("#map-n", "239");

  async function expectSameStateAsSingleTap(_, url, control, prepare = () => {}) {
    for (const fraction of [0.3, 0.8]) {
      const states = [];
      for (const isDouble of [false, true]) {
        const page = await openPage(url, PHONE);
        await page.waitForSelector(control);
        await prepare(page);
        const point = await scrollToFraction(page, control, fraction);
        if (isDouble) await doubleTap(page, point);
        else await tap(page, point);
        await waitForClickGuard(page);
        states.push(await getPageState(page));
        await page.close();
      }
      expect(states[1], `at ${fraction} of the height`).toEqual(states[0]);
    }
  }

  test.each([
    ["New game", "?boards=134&moves=1,1#play", "#play-new"],
    ["a row of the move table", "?n=2812170748", "tr:has(#solve-take-17074) td:last-child"],
  ])("on %s", CROSS_BROWSER, expectSameStateAsSingleTap);

  test.each([
    ["the map's Go", "#map", "#map-go", fillTarget],
    ["New game, with many moves", "?boards=12:100#play", "#play-new"],
    ["a move's link", "?n=98765", "#solve-take-5"],
    ["the map's Solve", "#map", "#map-solve"],
    ["On the map", "?n=239", "#solve-map"],
    ["Hint", "?boards=1000000,999999,566#play", "#play-hint"],
  ])("on %s", expectSameStateAsSingleTap);
});

test("on a slow phone, the second tap is still ignored", async () => {
  const page = await openPage("?n=239", PHONE);
  const [x, y] = await getCentre(page, "#solve-map");
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 6 });
  // A finger does not wait for the page, as Playwright's own taps do.
  const touches = [];
  for (const [type, pauseMs] of [
    ["touchStart", 40],
    ["touchEnd", 200],
    ["touchStart", 40],
    ["touchEnd", 0],
  ]) {
    touches.push(
      session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchStart" ? [{ x, y }] : [] }),
    );
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
  await Promise.all(touches);
  await expectText(page, "#map-solve").toContain("Solve ");
  await waitForClickGuard(page);
  expect(await readNumber(page, "#map-solve")).toBe(239);
});

test("a double click on the map's Go shows no error", CROSS_BROWSER, async () => {
  const page = await openPage("#map");
  await page.fill("#map-n", "239");
  await page.mouse.dblclick(...(await getCentre(page, "#map-go")));
  await waitForClickGuard(page);
  expect([await page.textContent("#map-n-problem"), (await getUrlState(page)).n]).toEqual(["", 239]);
});

/** Increments `clickCount` on each click, as a stationary mouse does. */
async function clickSlowly(page, selector, count) {
  await page.mouse.move(...(await getCentre(page, selector)));
  for (let clickCount = 1; clickCount <= count; clickCount++) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.waitForTimeout(400);
  }
}

test("in a sequence of clicks on a move, each that finds it enabled plays it", async () => {
  const page = await openPage("?boards=1:20#play");
  await clickSlowly(page, "#play-move-0-0", 6);
  // Every other click falls within the reply delay, unless the machine is busy.
  await expectTurnCount(page).toBeGreaterThanOrEqual(6);
});

test("slow clicks on Undo each take back a move", async () => {
  const page = await openPage("?boards=1:20&moves=1,1,1,1,1,1,1,1#play");
  await clickSlowly(page, "#play-undo", 3);
  await expectTurnCount(page).toBe(2);
});

test.each([
  ["click", {}, "#map"],
  ["tap", PHONE, "?zoom=2#map"],
])("after a double %s on a cell, + keeps that cell in view", async (kind, device, url) => {
  const page = await openPage(url, device);
  const [x, y] = await getCentre(page, "#map-frame");
  const { zoom = 1 } = await getUrlState(page);
  await (kind === "tap" ? doubleTap(page, [x - 90, y + 70]) : page.mouse.dblclick(x - 200, y + 150));
  await expectText(page, "#map-zoom").toBe(`${2 * zoom}×`);
  const selected = await readNumber(page, "#map-solve");
  for (let press = 0; press < 6; press++) await page.press("#map-frame", "+");
  await expect.poll(async () => (await getUrlState(page)).zoom).toBe(128);
  const centre = await getUrlState(page);
  expect(centre.n).toBe(selected);
  expect(Math.abs(((selected - 1) % 1000) + 0.5 - centre.x)).toBeLessThan(4);
  expect(Math.abs(Math.floor((selected - 1) / 1000) + 0.5 - centre.y)).toBeLessThan(4);
});

test("a drag across a number in the move table selects it, and does not navigate", CROSS_BROWSER, async () => {
  const page = await openPage("?n=23900");
  const { x, y, width, height } = await page.locator("tr:has(#solve-take-90) td").nth(1).boundingBox();
  await page.mouse.move(x + 3, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 3, y + height / 2, { steps: 4 });
  await page.mouse.up();
  expect([await page.evaluate(() => String(getSelection()).trim()), await getUrl(page)]).toEqual(["23810", "?n=23900"]);
  await page.click("tr:has(#solve-take-9) td:last-child");
  await expectText(page, "#solve-figure .position").toBe("23891");
});

test(
  "a click on a row's text opens it, even if the mouse moves enough to select a character",
  CROSS_BROWSER,
  async () => {
    const page = await openPage("?n=239");
    const cell = page.locator("tr:has(#solve-take-9) td").nth(1);
    const [x, y] = await cell.evaluate(({ firstChild }) => {
      const range = new Range();
      range.setStart(firstChild, 1);
      range.setEnd(firstChild, 2);
      const { left, top, width, height } = range.getBoundingClientRect();
      return [left + width / 2, top + height / 2];
    });
    await page.mouse.move(x - 1.5, y);
    await page.mouse.down();
    await page.mouse.move(x + 1.5, y);
    expect(await page.evaluate(() => String(getSelection()))).toBe("3");
    await page.mouse.up();
    await expectText(page, "#solve-figure .position").toBe("230");
  },
);

test.each([
  ["a board", "?boards=10,239#play", "play-board-0"],
  ["the game", "?boards=10#play", "play-status"],
])("when %s is finished by keyboard, the focus has a ring", CROSS_BROWSER, async (_, url, expectedFocusId) => {
  const page = await openPage(url);
  const getFocus = () =>
    page.evaluate(() => [document.activeElement.id, getComputedStyle(document.activeElement).outlineStyle]);
  expect(await getFocus()).toEqual(["play-status", "none"]);
  await page.press("#play-move-0-0", "Enter");
  await expect.poll(getFocus).toEqual([expectedFocusId, "solid"]);
});
