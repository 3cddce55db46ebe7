import { expect, test } from "vitest";
import {
  CROSS_BROWSER,
  DESKTOP,
  expectAccessible,
  expectFocus,
  expectText,
  getUrl,
  openPage,
  PHONE,
  resolveUrl,
} from "./site";

const expectActiveView = (page) =>
  expect.poll(() =>
    page.evaluate(() => [
      [...document.querySelectorAll("section:not([hidden])")].map(({ id }) => id).join(),
      document.querySelector("nav [aria-current=page]").textContent,
      document.title,
    ]),
  );

test("the page shows its backend, and why if it is JS", CROSS_BROWSER, async () => {
  const page = await openPage();
  await expectText(page, "#backend").toBe("Backend: WASM");
  expect(await page.isVisible("#fallback")).toBe(false);

  const without = await openPage("?n=566", { before: "delete window.WebAssembly" });
  await expectText(without, "#backend").toBe("Backend: JS");
  await expectText(without, "#fallback").toContain("no WebAssembly");
  await expectText(without, "#solve-figure mark").toBe("66");
});

test("one view shows at a time, marked in the header and named in the title", CROSS_BROWSER, async () => {
  const page = await openPage();
  for (const name of ["Play", "Map", "Benchmark", "Solve"]) {
    await page.getByRole("link", { name, exact: true }).click();
    await expectActiveView(page).toEqual([`${name.toLowerCase()}-view`, name, `${name} · winning-move`]);
    await expectFocus(page).toBe(`${name.toLowerCase()}-title`);
  }
  await page.goBack();
  await expectActiveView(page).toContain("Benchmark");
});

test("the header leads back to each view as it was left, even after a reload", async () => {
  const page = await openPage("?n=566");
  await page.click("#to-play");
  await page.click("#play-move-0-1");
  const game = await getUrl(page);
  await page.click("#to-map");
  await page.click("#map-in");
  await page.click("#to-solve");
  await page.reload();
  await expectText(page, "#solve-figure .position").toBe("566");
  await page.click("#to-play");
  expect([await getUrl(page), await page.locator("#play-log li").count()]).toEqual([game, 2]);
  await page.click("#to-map");
  await expectText(page, "#map-zoom").toBe("2×");
});

test("a reload keeps the focus", CROSS_BROWSER, async () => {
  const page = await openPage("#play");
  await page.focus("#play-move-0-3");
  await page.reload();
  await expectFocus(page).toBe("play-move-0-3");
});

test("old, stale and hand-edited URLs all open a working view", async () => {
  const page = await openPage();
  for (const [url, selector, text] of [
    ["?n=239#solve", "#solve-verdict", "Take 9."],
    ["?n=566#nowhere", "#solve-verdict", "Take 66."],
    ["?n=239#map", "#map-readout", "239: take 9"],
    ["?n=2812170748&x=NaN&y=-Infinity&zoom=1e999&colour=constructor#map", "#map-zoom", "128×"],
    ["?x=0&y=0&zoom=128#map", "#map-columns", "+2\n+4"],
    ["?x=1e9&zoom=-3#map", "#map-zoom", "1×"],
    ["?maxAdd=3&goal=20&next=10#play", "#play-boards", "134"],
    ["?boards=7&moves=1#play", "#play-notice", "from 10 to 1,000,000"],
    ["?boards=&you=%E0%A4%A#play", "#play-notice", "cannot be played"],
    ["?boards=99999999999:5#play", "#play-notice", "from 1 to 12"],
    ["?boards=10,10,10,10,10,10,10#play", "#play-notice", "at most 6"],
    ["?boards=134,56&misere=1#play", "#play-notice", "normal play only"],
    ["?boards=3:21&moves=1,2,9,1#play", "#play-boards", "Say 4 to 6"],
    ["?boards=134&moves=0:1,x#play", "#play-notice", "illegal move"],
    ["?boards=10&moves=1,1,1#play", "#play-status", "You win"],
    ["?n=239&moves=1#benchmark", "#bench-run", "Run"],
  ]) {
    await page.goto(resolveUrl(url));
    await expectText(page, `section:not([hidden]) ${selector}`).toContain(text);
  }
  await page.evaluate(() => location.assign("#map"));
  await expectActiveView(page).toContain("Map");
});

test("on a phone, the verdict, the moves and the map are in view when their view opens", CROSS_BROWSER, async () => {
  const page = await openPage("", PHONE);
  for (const [url, selector] of [
    ["?n=23900", "#solve-verdict"],
    ["?n=999999&misere=1", "#solve-verdict"],
    ["?maxAdd=3&goal=21&next=2", "#solve-verdict"],
    ["#play", "#play-boards"],
    ["#map", "#map-frame"],
  ]) {
    await page.goto(resolveUrl(url));
    const { y, height } = await page.locator(selector).boundingBox();
    expect([await page.evaluate(() => scrollY), y + height <= 667], url).toEqual([0, true]);
  }
});

test.each([
  ["desktop", DESKTOP],
  ["phone", PHONE],
])("axe finds no violation in any view on a %s", async (_, device) => {
  const page = await openPage("?n=239", device);
  await expectAccessible(page);
  await page.check("#solve-game-count");
  await page.fill("#solve-goal", "9007199254740991");
  await expectAccessible(page);

  await page.click("#to-play");
  await page.check("#play-game-several");
  await page.fill("#play-several", "999999 + 12:1000");
  await page.click("#play-move-0-4");
  await page.click("#play-hint");
  await page.fill("#play-several", "many");
  await expectAccessible(page);

  await page.click("#to-map");
  await expectAccessible(page);
  await page.check("#map-colour-grundy");
  await page.click("#map-go");
  await expectAccessible(page);

  await page.click("#to-benchmark");
  await expectAccessible(page);
});
