// Input applies to the state that is rendered.

import { expect, test } from "vitest";
import {
  CROSS_BROWSER,
  clickRepeatedly,
  expectText,
  expectTurnCount,
  getCentre,
  getUrl,
  getUrlState,
  openPage,
  REPLY_DELAY_MS,
  readNumber,
} from "./site";

/** Returns the selected cell's offset, as fractions of the map's width and height. */
async function getSelectedCellOffset(page) {
  const { n, x, y, zoom } = await getUrlState(page);
  return [((n - 1) % 1000) + 0.5 - x, Math.floor((n - 1) / 1000) + 0.5 - y].map((cells) => 0.5 + (cells * zoom) / 1000);
}

test.each([
  ["clicks 400 ms apart", "?boards=3:21#play", (page) => page.click("#play-move-0-0"), "click"],
  ["presses of Enter", "?boards=566#play", (page) => page.press("#play-move-0-0", "Enter"), "key"],
])("two %s play one move, and both players' moves are seen", CROSS_BROWSER, async (_, url, press, kind) => {
  // Fake timers make the test independent of the machine's load.
  const before = () => {
    window.timers = [];
    window.setTimeout = (callback, ms) => window.timers.push([callback, ms]);
  };
  const page = await openPage(url, { before });
  const point = await getCentre(page, "#play-move-0-0");
  await press(page);
  await (kind === "key" ? page.keyboard.press("Enter") : page.mouse.click(...point));
  await expectTurnCount(page).toBe(1);
  await expectText(page, "#play-status").toMatch(/The opponent’s move.*You /s);
  expect(await page.locator('#play-boards button:not([aria-disabled="true"])').count()).toBe(0);
  expect(await page.evaluate(() => window.timers.map(([callback, ms]) => callback() ?? ms))).toEqual([REPLY_DELAY_MS]);
  await expectTurnCount(page).toBe(2);
  expect(await page.locator('#play-boards [aria-disabled="true"]').count()).toBe(0);
});

test("Space that goes down before the reply and is held past it plays nothing", CROSS_BROWSER, async () => {
  const page = await openPage("?boards=566#play");
  await page.press("#play-move-0-0", " ");
  await page.keyboard.down(" ");
  await expectTurnCount(page).toBe(2);
  await page.keyboard.down(" ");
  await page.keyboard.up(" ");
  expect(await getUrl(page)).toBe("?boards=566&moves=5,61#play");
});

test("Undo before the reply takes back the move, and no reply follows", async () => {
  const page = await openPage("?boards=566#play");
  await page.clock.install();
  await page.evaluate(() => ["play-move-0-0", "play-undo"].map((id) => document.getElementById(id).click()));
  await page.clock.runFor(2 * REPLY_DELAY_MS);
  expect([await getUrl(page), await page.innerText("#play-log")]).toEqual(["?boards=566#play", ""]);
});

test.each([
  ["has fewer moves", "?boards=239,566#play", "#play-move-1-3"],
  ["is finished", "?boards=239,10#play", "#play-move-1-0"],
])("the focus stays on its board, when that %s", CROSS_BROWSER, async (_, url, move) => {
  const page = await openPage(url);
  await page.press(move, "Enter");
  await expectTurnCount(page).toBe(2);
  expect(await page.evaluate(() => document.activeElement.closest(".board").id)).toBe("play-board-1");
});

test.each([
  ["a reload", (page) => page.reload()],
  ["a return from Solve", (page) => page.click("#map-solve").then(() => page.goBack())],
])("after %s, + keeps a cell near the edge in view", async (_, navigate) => {
  const page = await openPage("?n=3005#map");
  await page.click("#map-in");
  await expectText(page, "#map-zoom").toBe("2×");
  await navigate(page);
  for (let press = 0; press < 4; press++) await page.click("#map-in");
  await expectText(page, "#map-zoom").toBe("32×");
  for (const fraction of await getSelectedCellOffset(page)) expect(fraction > 0 && fraction < 1).toBe(true);
});

test("Enter on a colouring is not for the Go field", CROSS_BROWSER, async () => {
  const page = await openPage("#map");
  await page.press("#map-colour-outcome", "Enter");
  expect(await page.innerText("#map-n-problem")).toBe("");
});

test("a double click on Undo takes back one move, and further clicks each take back another", async () => {
  const page = await openPage("?boards=1:20&moves=1,1,1,1,1,1,1,1,1,1,1,1#play");
  const undo = await getCentre(page, "#play-undo");
  await clickRepeatedly(page, undo, 2);
  await expectTurnCount(page).toBe(10);
  await clickRepeatedly(page, undo, 4);
  await expectTurnCount(page).toBe(4);
});

test("a click between two pixels selects the cell that the readout describes", CROSS_BROWSER, async () => {
  const page = await openPage("#map", { deviceScaleFactor: 2 });
  const [x, y] = await getCentre(page, "#map-frame");
  // Playwright's mouse keeps to whole pixels in Firefox, so these are the events that a real one sends.
  const send = (type, offset) =>
    page.$eval(
      "#map-frame svg",
      (surface, [type, clientX, clientY]) => {
        const event = new PointerEvent(type, { bubbles: true, pointerType: "mouse" });
        surface.dispatchEvent(
          Object.defineProperties(event, { clientX: { value: clientX }, clientY: { value: clientY } }),
        );
      },
      [type, x + offset, y - 200 + offset],
    );
  await send("pointermove", 0);
  const atWholePixel = await readNumber(page, "#map-readout strong");
  await send("pointermove", 0.75);
  const activePosition = await readNumber(page, "#map-readout strong");
  expect(activePosition).not.toBe(atWholePixel);
  await send("click", 0);
  expect([await readNumber(page, "#map-readout strong"), await readNumber(page, "#map-solve")]).toEqual([
    activePosition,
    activePosition,
  ]);
});

test("Enter solves the cell that the readout describes, under the mouse or after an arrow key", async () => {
  for (const key of ["Shift", "ArrowRight"]) {
    const page = await openPage("#map");
    await page.mouse.move(...(await getCentre(page, "#map-frame")));
    await expectText(page, "#map-readout strong").not.toBe("123,456");
    await page.keyboard.press(key);
    const activePosition = await readNumber(page, "#map-readout strong");
    expect(activePosition === 123_457, key).toBe(key === "ArrowRight");
    await page.keyboard.press("Enter");
    await expectText(page, "#solve-figure .position").toBe(String(activePosition));
  }
});

test("after a pan, + and − keep the middle of the map", async () => {
  const page = await openPage("?n=500500&zoom=16#map");
  const [x, y] = await getCentre(page, "#map-frame");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 240, y - 240, { steps: 2 });
  await page.mouse.up();
  await expect.poll(async () => (await getUrlState(page)).x).toBeGreaterThan(520);
  const panned = await getUrlState(page);
  await page.press("#map-frame", "+");
  await expect.poll(() => getUrlState(page)).toEqual({ ...panned, zoom: 32 });
  await page.click("#map-out");
  await expect.poll(() => getUrlState(page)).toEqual(panned);
});

test("after Go to a cell at the edge, − and + come back to it", async () => {
  const page = await openPage("#map");
  await page.fill("#map-n", "239");
  await page.keyboard.press("Enter");
  await page.keyboard.press("-");
  await page.keyboard.press("-");
  await page.keyboard.press("+");
  await page.keyboard.press("+");
  await expect.poll(() => getUrlState(page)).toEqual({ n: 239, x: 238.5, y: expect.closeTo(3.9, 1), zoom: 128 });
});

test("after a click, + keeps the selected cell where it is", async () => {
  const page = await openPage("?n=500500&zoom=16#map");
  const [x, y] = await getCentre(page, "#map-frame");
  await page.mouse.click(x - 200, y + 200);
  await expectText(page, "#map-solve").not.toContain("500,500");
  const [left, top] = await getSelectedCellOffset(page);
  await page.click("#map-in");
  await expectText(page, "#map-zoom").toBe("32×");
  expect(await getSelectedCellOffset(page)).toEqual([expect.closeTo(left, 2), expect.closeTo(top, 2)]);
});
