// The rendered content is correct and visible.

import { expect, test } from "vitest";
import { CROSS_BROWSER, DESKTOP, expectText, getCentre, openPage, PHONE, resolveUrl } from "./site";

const SMALL_PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true };
const MAP_YELLOW = "255,214,92";

/** Whether the element is on the screen from top to bottom, with nothing over it. */
const isInView = (page, selector) =>
  page.$eval(selector, (target) => {
    const { left, width, top, bottom } = target.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => target.contains(document.elementFromPoint(left + width / 2, y)));
  });

/** Unlike Playwright's own click, this never scrolls first. */
async function clickWithoutScrolling(page, selector) {
  expect(await isInView(page, selector), `${selector} is in view`).toBe(true);
  await page.mouse.click(...(await getCentre(page, selector)));
}

test("in misère play, the goal is marked but is not yellow", async () => {
  const page = await openPage("?maxAdd=3&goal=21&next=2&misere=1");
  const getBackground = (selector) => page.locator(selector).evaluate((stop) => getComputedStyle(stop).backgroundColor);
  const landHere = await getBackground('#solve-view .stop:text-is("20")');
  expect(await getBackground('#solve-view .stop:text-is("21")')).not.toBe(landHere);
  await page.goto(resolveUrl("?boards=3:21&misere=1#play"));
  expect(await getBackground('#play-view [aria-label="21: the goal"] .stop')).not.toBe(landHere);
});

test.each([
  ["a move", "#play-move-0-0"],
  ["Undo", "#play-undo"],
])("the notice about a URL is cleared after %s", async (_, control) => {
  const page = await openPage("?boards=239&moves=9,7#play");
  await page.click("#play-hint");
  await expectText(page, "#play-notice").toContain("illegal move");
  await page.click(control);
  expect(await page.isVisible("#play-notice")).toBe(false);
});

test("the verdict says when its move is the smallest of several", async () => {
  const page = await openPage("?n=112");
  await expectText(page, "#solve-verdict").toMatch(
    /^Take 1\. That is the smallest of 2 winning moves\. It leaves 111,/,
  );
  await expectText(page, ".facts").toContain("Take 11");
  await page.fill("#solve-n", "566");
  await expectText(page, "#solve-verdict").toBe("Take 66. That leaves 500, which is lost for the opponent.");
});

test("an error in a list of boards names the board and the number", async () => {
  const page = await openPage("?boards=239,566#play");
  for (const [boards, message] of [
    ["13:21 + 20", "Board 1, the most a turn: Enter a whole number from 1 to 12, not “13”."],
    ["20 + 3:1001", "Board 2, the goal: Enter a whole number from 1 to 1,000, not “1001”."],
    ["20 + 9", "Board 2: Enter a whole number from 10 to 1,000,000, not “9”."],
  ]) {
    await page.fill("#play-several", boards);
    await expectText(page, "#play-several-problem").toBe(message);
  }
});

test.each([
  ["375 × 667", PHONE],
  ["320 × 568", SMALL_PHONE],
  ["667 × 375", { viewport: { width: 667, height: 375 } }],
])("at %s, the hint, its button and the reply are in view on every board", async (_, device) => {
  const page = await openPage("?boards=239,566,3:21#play", device);
  await page.click("#play-move-2-0");
  expect(await isInView(page, "#play-status"), "after a move on the lowest board").toBe(true);
  for (const { moves, hinted, scrolledTo } of [
    { moves: "", hinted: 1, scrolledTo: 3 },
    { moves: "1:9,2:5", hinted: 2, scrolledTo: 1 },
    { moves: "2:5,3:2", hinted: 3, scrolledTo: 1 },
  ]) {
    await page.goto(resolveUrl(`?boards=239,566,3:21&moves=${moves}#play`));
    await page.$eval(`.board:nth-child(${scrolledTo})`, (board) => board.scrollIntoView());
    await clickWithoutScrolling(page, "#play-hint");
    await expectText(page, "#play-status").toContain(`That wins, on board ${hinted}.`);
    expect(await isInView(page, "#play-status"), "the hint").toBe(true);
    await clickWithoutScrolling(page, ".hinted");
    await expectText(page, "#play-status").toContain("The opponent");
    expect(await isInView(page, "#play-status"), "the reply").toBe(true);
  }
});

test("on a phone, the status covers neither a new game's first board nor the focus", CROSS_BROWSER, async () => {
  const page = await openPage("?boards=239,566,98765,3:21#play", PHONE);
  await page.click("#play-new");
  expect([await isInView(page, ".board .position"), await isInView(page, "#play-status")]).toEqual([true, true]);
  await page.focus("#play-move-3-0");
  for (let press = 0; press < 20; press++) {
    await page.keyboard.press("Shift+Tab");
    await expect.poll(() => isInView(page, ":focus")).toBe(true);
  }
});

test.each([
  ["375 px", PHONE, "100%"],
  ["320 px", SMALL_PHONE, "100%"],
  ["320 px with large text", SMALL_PHONE, "200%"],
])("at %s, the closest zoom writes each cell's move, as the legend says", async (_, device, textSize) => {
  const page = await openPage("?n=154168&zoom=64#map", device);
  await page.addStyleTag({ content: `html { font-size: ${textSize} }` });
  await page.evaluate(() => {
    window.written = [];
    document.getElementById("map-canvas").getContext("2d").fillText = (text) => window.written.push(text);
  });
  await page.press("#map-frame", "+");
  expect(await page.getAttribute("#map-in", "aria-disabled")).toBe("true");
  expect(await page.evaluate(() => window.written)).toEqual(expect.arrayContaining(["53", "lost"]));
  await expectText(page, "#map-form").toContain("each cell shows its smallest winning move");
});

/** Runs in the page. Returns the texts around the map that are clipped or overlap another. */
function findClippedLabels() {
  const card = document.querySelector("#map-view .card").getBoundingClientRect();
  const texts = [...document.querySelectorAll(".axis span, #map-readout, #map-solve")];
  const intersects = (a, b) => Math.min(b.right - a.left, a.right - b.left, b.bottom - a.top, a.bottom - b.top) > 0.5;
  const isClipped = (text) => {
    const box = text.getBoundingClientRect();
    const isNeighbour = (other) => other !== text && (other.parentNode === text.parentNode || other.id || text.id);
    const isCovered = texts.some((other) => isNeighbour(other) && intersects(box, other.getBoundingClientRect()));
    return isCovered || box.left < card.left || box.right > card.right;
  };
  return texts.filter(isClipped).map((text) => text.textContent);
}

test.each([
  ["all text is doubled", "html { font-size: 200% }"],
  ["small text is raised to a minimum size", ".axis, .plot::after { font-size: 18px !important }"],
])("at 375 px, the map's labels are not clipped and do not overlap when %s", CROSS_BROWSER, async (_, content) => {
  const page = await openPage("", PHONE);
  for (const url of ["#map", "?n=999999&zoom=128#map"]) {
    await page.goto(resolveUrl(url));
    await page.addStyleTag({ content });
    await expect.poll(() => page.evaluate(findClippedLabels)).toEqual([]);
    expect(await page.locator("#map-rows span").count()).toBeGreaterThan(1);
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  }
});

/** Runs in the page. The colours in a screenshot of the map, near the end of each of these rows. */
async function getRowEndColours([png, rows]) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return rows.map((row) => {
    const { data } = context.getImageData(image.width - 4, (row / 1000) * image.height - 2, 4, 4);
    return Array.from({ length: 16 }, (_, pixel) => data.slice(pixel * 4, pixel * 4 + 3).join());
  });
}

test.each([
  ["desktop", "outcome", DESKTOP],
  ["phone", "outcome", PHONE],
  ["phone", "grundy", PHONE],
])(
  "on a %s, the whole map by %s shows the isolated losing positions from 400,000 to 900,000",
  CROSS_BROWSER,
  async (_, colouring, device) => {
    const page = await openPage(`?colour=${colouring}#map`, device);
    const png = (await page.locator("#map-canvas").screenshot()).toString("base64");
    const found = await page.evaluate(getRowEndColours, [png, [400, 500, 600, 700, 800, 900, 450]]);
    expect(found.map((colours) => colours.includes(MAP_YELLOW))).toEqual([true, true, true, true, true, true, false]);
  },
);

test.each(["239+566", "239%2B566", "239+%2B+566"])("?boards=%s is two boards", async (boards) => {
  const page = await openPage(`?boards=${boards}#play`);
  expect(await page.locator("#play-boards .position").allInnerTexts()).toEqual(["239", "566"]);
});

test("a finished board is marked", async () => {
  const page = await openPage("?boards=239,10,3:1&moves=2:1,3:1#play");
  expect(await page.locator(".board legend").allInnerTexts()).toEqual([
    "Board 1",
    "Board 2: finished",
    "Board 3: finished",
  ]);
});

test.each([
  ["?n=239", "#solve-rules"],
  ["?boards=239#play", "#play-rules"],
  ["?boards=239,566#play", "#play-rules"],
])("at %s, the rules exclude 0 and a move from a single digit", async (url, rules) => {
  await expectText(await openPage(url), rules).toMatch(/not all, and not 0.*A single digit has no move/);
});

test.each([DESKTOP, SMALL_PHONE])(
  "the log's numbers are not clipped after 100 moves (%#)",
  CROSS_BROWSER,
  async (device) => {
    const page = await openPage(`?boards=1:1000&moves=${Array(200).fill(1)}#play`, device);
    // A marker has no box to measure, but it lies between the log's edge and the item's text.
    const spareWidth = await page.$eval("#play-log li", (item) => {
      const text = document.createRange();
      text.selectNodeContents(item);
      const context = document.createElement("canvas").getContext("2d");
      context.font = getComputedStyle(item).font;
      return (
        text.getBoundingClientRect().left -
        item.parentNode.getBoundingClientRect().left -
        context.measureText("200. ").width
      );
    });
    expect(spareWidth).toBeGreaterThan(-1);
  },
);

test("at 1366 × 650, the map is large, unclipped and in view with its controls", async () => {
  const page = await openPage("?n=999999&zoom=128#map", { viewport: { width: 1366, height: 650 } });
  expect((await page.locator("#map-frame").boundingBox()).height).toBeGreaterThan(460);
  for (const target of ["#map-frame", "#map-in", "#map-solve", "#map-readout"])
    expect(await isInView(page, target), target).toBe(true);
  await expect.poll(() => page.evaluate(findClippedLabels)).toEqual([]);
});

test.each([
  ["", "#solve-rules"],
  ["#play", "#play-rules"],
  ["?boards=239,566#play", "#play-rules"],
])("at %j, the rules say that the digits are neighbours", async (url, rules) => {
  await expectText(await openPage(url), rules).toContain("neighbouring digits");
});

test("an integer may have a fraction of zeros, unless they could be thousands", async () => {
  const page = await openPage("?n=17");
  for (const [typed, shown] of [
    ["239.0", "239"],
    ["23,900.00", "23900"],
  ]) {
    await page.fill("#solve-n", typed);
    await expectText(page, "#solve-figure .position").toBe(shown);
  }
  await page.fill("#solve-n", "239.000");
  await expectText(page, "#solve-n-problem").toContain("unclear");
});

test.each([
  ["play", "?boards=17&misere=true#play", true, /^$/],
  ["play", "?boards=17&misere=maybe#play", false, /misere.*normal play/],
  ["play", "?boards=17&you=2#play", false, /you move first/],
  ["solve", "?n=17&misere=TRUE", true, /^$/],
  ["solve", "?n=17&misere=on", false, /misere.*normal play/],
])("%s at %s applies the boolean parameter, or shows a notice", async (view, url, isMisere, notice) => {
  const page = await openPage(url);
  expect(await page.isChecked(`#${view}-misere`)).toBe(isMisere);
  expect(await page.textContent(`#${view}-notice`)).toMatch(notice);
});
