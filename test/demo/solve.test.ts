import { expect, test } from "vitest";
import {
  blockFiles,
  CROSS_BROWSER,
  clickRepeatedly,
  DESKTOP,
  expectFocus,
  expectText,
  getCentre,
  getUrl,
  openPage,
  PHONE,
  resolveUrl,
} from "./site";

const getRows = async (page) =>
  (await page.locator(".move-table tbody tr").allInnerTexts()).map((row) => row.split("\t"));

const expectFacts = (page) => expect.poll(() => page.locator(".facts .value").allInnerTexts());

test("a link shows the winning digits and every move", async () => {
  const page = await openPage("?n=566");
  await expectText(page, "#solve-figure mark").toBe("66");
  expect((await getRows(page)).map(([move, leaves, winner]) => [move, leaves, winner === "You"])).toEqual([
    ["5", "561", false],
    ["6", "560", false],
    ["56", "510", false],
    ["66", "500", true],
  ]);
});

test("typing, following a move, and the back button", CROSS_BROWSER, async () => {
  const page = await openPage("?n=566");
  await page.fill("#solve-n", "");
  await page.locator("#solve-n").pressSequentially("239");
  await expectText(page, "#solve-verdict").toContain("Take 9");
  await page.getByRole("link", { name: "Take 23," }).click();
  await expectText(page, "#solve-verdict").toContain("Lost");
  expect([await getUrl(page), await page.inputValue("#solve-n")]).toEqual(["?n=216", "216"]);
  await page.goBack();
  await expectText(page, "#solve-figure .position").toBe("239");
  await expectFocus(page).toBe("solve-take-23");
  await page.goBack();
  await expectText(page, "#solve-figure .position").toBe("566");
});

test("Back and a reload return the focus to a move of a large position, and show it", CROSS_BROWSER, async () => {
  const page = await openPage("?n=18123352", PHONE);
  await page.click("#solve-take-123352");
  await expectText(page, "#solve-figure .position").toBe("18000000");
  for (const restoreView of [() => page.goBack(), () => page.reload()]) {
    await restoreView();
    await expectFocus(page).toBe("solve-take-123352");
    const [, y] = await getCentre(page, "#solve-take-123352");
    expect(y > 0 && y < PHONE.viewport.height).toBe(true);
  }
});

test("the counting game marks the numbers to land on", async () => {
  const page = await openPage();
  await page.check("#solve-game-count");
  await expectText(page, "#solve-verdict").toBe("Say 3 numbers: 10 to 12.");
  expect(await page.locator("#solve-view .land").allInnerTexts()).toEqual(["12", "16", "20"]);
  await page.fill("#solve-maxAdd", "5");
  await page.fill("#solve-next", "9");
  await page.reload();
  await expectText(page, "#solve-verdict").toContain("Lost");
  await page.fill("#solve-next", "21");
  await expectText(page, "#solve-next-problem").toContain("from 1 to 20");
});

test("the strongest move, the turns left and the Grundy value, up to a million", async () => {
  const page = await openPage("?n=23900");
  await expectFacts(page).toEqual(["Take 90", "954", "0"]);
  await expectText(page, "#solve-verdict").toContain("Lost for you, the player to move");
  await page.fill("#solve-n", "1000000");
  await expectFacts(page).toEqual(["Take 100,000", "13,815", "5"]);
  await page.fill("#solve-n", "1000001");
  await expectText(page, "#solve-detail").toContain("stop at 1,000,000");
  expect(await page.locator("#solve-map").count()).toBe(0);
  await page.check("#solve-game-count");
  await expectFacts(page).toEqual(["Say 3 numbers", "5", "3"]);
});

test("misère changes the answers, has no Grundy value, and stays on along the moves", async () => {
  const page = await openPage("?n=17");
  await page.check("#solve-misere");
  await expectText(page, "#solve-verdict").toContain("Take 7.");
  await expectText(page, ".facts").toContain("normal play only");
  await page.click("#solve-take-7");
  await expectText(page, "#solve-verdict").toContain("Lost");
  await page.click("#solve-take-1");
  await expectText(page, "#solve-verdict").toContain("You have won");
  expect(await getUrl(page)).toBe("?n=9&misere=1");
  await page.fill("#solve-n", "7483020");
  await expectText(page, "#solve-verdict").toContain("Take 748.");
  expect(await page.getAttribute("#solve-take-748", "href")).toContain("misere=1");

  await page.goto(resolveUrl("?maxAdd=3&goal=21&next=2&misere=1"));
  await expectText(page, "#solve-verdict").toBe("Say 3 numbers: 2 to 4.");
  expect(await page.locator("#solve-view .land").allInnerTexts()).toEqual(["4", "8", "12", "16", "20"]);
  await page.fill("#solve-next", "21");
  await expectText(page, "#solve-verdict").toContain("You must say the goal");
});

test("a double click on a move follows it once", async () => {
  const page = await openPage("?n=98765");
  await clickRepeatedly(page, await getCentre(page, "#solve-take-5"), 2);
  expect(await getUrl(page)).toBe("?n=98760");
});

test.each([
  ["desktop", DESKTOP],
  ["phone", PHONE],
])("on a %s, a click meant for Cancel as the answer arrives follows no move", async (_, device) => {
  const page = await openPage("", device);
  const cancel = await page.evaluate(() => {
    const field = document.getElementById("solve-n");
    field.value = "18123352";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    const button = document.getElementById("solve-action");
    button.scrollIntoView({ block: "nearest" });
    return button.getBoundingClientRect().toJSON();
  });
  expect(cancel.height).toBeGreaterThan(0);
  await expectText(page, "#solve-figure mark").toBe("18");
  for (const y of [cancel.top + 1, cancel.bottom - 1]) await page.mouse.click(cancel.left + 10, y);
  expect(await getUrl(page)).toBe("?n=18123352");
});

test("numbers may be grouped or have an exponent, and a point is explained", async () => {
  const page = await openPage();
  for (const [text, n] of [
    ["23 900", "23900"],
    ["1e6", "1000000"],
    ["23\u202f901", "23901"],
    ["2.39E4", "23900"],
  ]) {
    await page.fill("#solve-n", text);
    await expectText(page, "#solve-figure .position").toBe(n);
  }
  await page.fill("#solve-n", "23.900");
  await expectText(page, "#solve-n-problem").toContain("A point can mark a fraction");
});

test("a worker that fails to load can be retried", CROSS_BROWSER, async () => {
  const restore = blockFiles(/worker/);
  const page = await openPage("?n=7483020");
  await expectText(page, "#solve-verdict").toContain("could not be loaded");
  restore();
  await page.getByRole("button", { name: "Retry" }).click();
  await expectText(page, "#solve-figure mark").toBe("748");
});

test("the largest goal still has a short number line", async () => {
  const page = await openPage("?maxAdd=2147483647&goal=9007199254740991&next=1");
  await expectText(page, "#solve-verdict").toContain("Say 2,147,483,647 numbers");
  expect(await page.locator("#solve-view .land").allInnerTexts()).toEqual(["2147483647", "9007199254740991"]);
});

test("a large n is solved in a worker, with progress, and can be cancelled", CROSS_BROWSER, async () => {
  const page = await openPage();
  // Clicking from inside the page cannot come too late, however fast the machine is.
  const fraction = await page.evaluate(async () => {
    const [field, progress, cancel] = ["n", "progress", "action"].map((id) => document.getElementById(`solve-${id}`));
    field.value = "2812170748";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((resolve) => new MutationObserver(resolve).observe(progress, { attributes: true }));
    if (progress.checkVisibility()) cancel.click();
    return progress.value;
  });
  expect(fraction).toBeLessThan(1);
  await expectText(page, "#solve-verdict").toContain("Cancelled");
  await page.getByRole("button", { name: "Resume" }).click();
  await expectText(page, "#solve-figure mark").toBe("17074");
  expect(await page.isVisible("#solve-progress")).toBe(false);
});

test("an invalid position in the URL gets a message beside the field", async () => {
  const page = await openPage();
  for (const n of ["abc", "0", "-5", "1.5", "1.25e1", "1e999", "23+90", "10000000001", "", "%E0%A4%A"]) {
    await page.goto(resolveUrl(`?n=${n}`));
    await expectText(page, "#solve-n + .problem").toContain("whole number from 1 to 10,000,000,000");
    expect([await page.getAttribute("#solve-n", "aria-invalid"), await getRows(page)]).toEqual(["true", []]);
  }
});

test.each(["n", "goal"])("markup in ?%s is shown as text", async (key) => {
  const markup = '"><img src=x onerror="window.ran=1">';
  const page = await openPage(`?${key}=${encodeURIComponent(markup)}`);
  await expectText(page, `#solve-${key}-problem`).toContain(markup);
  expect(await page.evaluate(() => [document.images.length, "ran" in window])).toEqual([0, false]);
});
