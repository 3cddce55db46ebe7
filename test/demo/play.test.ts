import { describe, expect, test } from "vitest";
import {
  CROSS_BROWSER,
  clickRepeatedly,
  expectFocus,
  expectText,
  expectTurnCount,
  getCentre,
  getUrl,
  holdEnter,
  openPage,
  PHONE,
  playMoves,
  resolveUrl,
  waitForReply,
} from "./site";

const MOVES = "#play-boards button";

describe.each([
  ["the substring game", "boards=34", {}],
  ["the counting game", "boards=3:9", {}],
  ["misère substring", "boards=17&misere=1", {}],
  ["misère counting", "boards=3:8&misere=1", {}],
  ["several boards", "boards=24,10,3:6", CROSS_BROWSER],
])("%s, from a won start", (_, game, testOptions) => {
  test("following the hints wins, and moving second loses", testOptions, async () => {
    const page = await openPage(`?${game}#play`, { instantReplies: true });
    while ((await page.locator(MOVES).count()) > 0) {
      await page.click("#play-hint");
      await page.click("#play-boards .hinted");
      await waitForReply(page);
    }
    await expectText(page, "#play-status").toContain("You win");

    await page.check("#play-order-second");
    await page.click("#play-new");
    await page.click("#play-hint");
    await expectText(page, "#play-status").toContain("No move wins");
    while ((await page.locator(MOVES).count()) > 0) {
      await page.locator(MOVES).first().press("Enter");
      await waitForReply(page);
    }
    await expectText(page, "#play-status").toContain("The opponent wins");
  });
});

test("the opponent holds out when lost, with the strongest move", async () => {
  const page = await openPage("?boards=23900&you=second#play");
  await expectText(page, "#play-log").toBe("The opponent took 90 from 23900.");
});

test("the rules follow the settings, and several boards rule out misère", async () => {
  const page = await openPage("#play");
  await page.check("#play-game-count");
  await page.check("#play-misere");
  await expectText(page, "#play-rules").toContain("Whoever says 21 loses");
  await page.check("#play-game-several");
  expect([await page.isChecked("#play-misere"), await page.isDisabled("#play-misere")]).toEqual([false, true]);
  await page.fill("#play-several", "239 + 3:0");
  await expectText(page, "#play-several-problem").toContain("Board 2");
  await page.fill("#play-several", "239 + 566");
  await page.click("#play-hint");
  await expectText(page, "#play-status").toMatch(/take 2\.\s+That wins, on board 1/);
  await page.getByRole("button", { name: "Take 56" }).click();
  expect(await getUrl(page)).toBe("?boards=239,566&moves=2:56,1:2#play");
});

test("misère is still on after switching to several boards and back", async () => {
  const page = await openPage("?boards=3:21&misere=1#play");
  await page.check("#play-game-several");
  await page.click("#play-new");
  await page.check("#play-game-count");
  await expectText(page, "#play-rules").toContain("Whoever says 21 loses");
  expect([await page.isChecked("#play-misere"), await getUrl(page)]).toEqual([true, "?boards=3:21&misere=1#play"]);
});

test("undo takes back a move and its reply, but not the opponent's opening", CROSS_BROWSER, async () => {
  const page = await openPage("?boards=134&you=second#play");
  const opening = await page.innerText("#play-view .stage");
  await page.locator(MOVES).last().click();
  await expectTurnCount(page).toBe(3);
  await page.click("#play-undo");
  await page.click("#play-undo", { force: true });
  await expectText(page, "#play-view .stage").toBe(opening);
});

test("a game stays until New game starts a valid one, and Back returns to it", async () => {
  const page = await openPage("?boards=2309#play");
  await playMoves(page, 1);
  const game = await page.innerText("#play-view .stage");
  for (const act of [
    () => page.check("#play-order-second"),
    () => page.check("#play-misere"),
    () => page.check("#play-game-count"),
    () => expectText(page, "#play-pending").toContain("Your game stays"),
    () => page.reload(),
    () => page.focus("#play-n").then(() => holdEnter(page)),
    () => page.fill("#play-n", "5"),
    () => page.press("#play-n", "Enter"),
    () => page.click("#play-new"),
    () => page.fill("#play-n", "566"),
  ]) {
    await act();
    expect(await page.innerText("#play-view .stage"), String(act)).toBe(game);
  }
  await page.click("#play-new");
  await expectText(page, "#play-boards .position").toBe("566");
  await page.goBack();
  await expectText(page, "#play-view .stage").toBe(game);
});

test("on a phone, the controls keep their positions during a game", CROSS_BROWSER, async () => {
  const page = await openPage("?boards=3:21#play", { ...PHONE, instantReplies: true });
  const getControlCentres = () =>
    Promise.all(["#play-undo", "#play-move-0-0", "#play-new"].map((id) => getCentre(page, id)));
  const [undo, move, newGame] = await getControlCentres();
  for (let moves = 1; moves <= 4; moves++) {
    await playMoves(page, 1);
    expect(await getControlCentres()).toEqual([undo, move, newGame]);
  }
  for (const turnsLeft of [6, 4]) {
    await clickRepeatedly(page, undo, 1);
    await expectTurnCount(page).toBe(turnsLeft);
  }
  expect(await getControlCentres()).toEqual([undo, move, newGame]);
});

test("on a phone, a radio button keeps its position while the boards above it change", CROSS_BROWSER, async () => {
  const page = await openPage("#play", PHONE);
  // Otherwise the browser's scroll anchoring would mask a failure.
  await page.$eval("html", ({ style }) => style.setProperty("overflow-anchor", "none"));
  await page.$eval("body", ({ style }) => style.setProperty("overflow-anchor", "none"));
  // The radio button starts at the fold. Centring it lets the page scroll in both directions.
  await page.$eval("#play-game-count", (radio) => radio.scrollIntoView({ block: "center" }));
  const [, y] = await getCentre(page, "#play-game-count");
  for (const game of ["count", "several", "substring"]) {
    await page.$eval(`#play-game-${game}`, (radio) => radio.click());
    expect(Math.abs((await getCentre(page, "#play-game-count"))[1] - y), game).toBeLessThanOrEqual(1);
  }
});

test("on a phone, a game that ends on a low board brings its result into view", async () => {
  const page = await openPage("?boards=10,10,10,10,1:1&moves=1:1,2:1,3:1,4:1#play", PHONE);
  await page.click("#play-move-4-0");
  await expectText(page, "#play-status").toContain("You win");
  const [, y] = await getCentre(page, "#play-status");
  expect(y).toBeGreaterThan((await page.locator(".masthead").boundingBox()).height);
});

test("Enter that is held past the reply is one move", CROSS_BROWSER, async () => {
  const page = await openPage("?boards=3:100#play");
  await page.focus("#play-move-0-0");
  await page.keyboard.down("Enter");
  await expectTurnCount(page).toBe(2);
  await expectFocus(page).toBe("play-move-0-0");
  await holdEnter(page);
  expect(await getUrl(page)).toBe("?boards=3:100&moves=1,3#play");
});

test("after leaving the site and coming Back, the radio buttons and the board agree", CROSS_BROWSER, async () => {
  // An unload listener disables the back/forward cache, in which Playwright loses track of a Firefox page.
  const page = await openPage("#play", { before: "addEventListener('unload', () => {})" });
  await page.check("#play-game-count");
  await page.check("#play-order-second");
  await page.click("#play-move-0-0");
  await page.check("#play-game-substring");
  await page.goto(resolveUrl("index.html#benchmark"));
  await page.goBack();
  await expectText(page, "#play-log li:last-child").toBe("The opponent said 1.");
  const getRadioStates = () => Promise.all(["#play-game-count", "#play-order-second"].map((id) => page.isChecked(id)));
  expect(await getRadioStates()).toEqual([true, true]);

  await page.check("#play-order-first");
  await page.evaluate(() => dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true })));
  expect(await getRadioStates(), "when the browser has kept the page").toEqual([true, true]);
});

test("the error for an invalid start is cleared when it is corrected", async () => {
  const page = await openPage("#play");
  await page.fill("#play-n", "5");
  await page.keyboard.press("Enter");
  await expectText(page, "#play-n-problem").toContain("from 10 to 1,000,000");
  await page.fill("#play-n", "2,309");
  await expectText(page, "#play-boards .position").toBe("2309");
  await expectText(page, "#play-view").not.toMatch(/Fix the|whole number/);
  expect(await page.locator(MOVES).count()).toBe(7);
});

test("on a phone, the status says that a game is misère, and keeps its height", async () => {
  const page = await openPage("?boards=999999#play", { ...PHONE, instantReplies: true });
  await expectText(page, "#play-status").not.toContain("Misère");
  const { height } = await page.locator("#play-status").boundingBox();
  for (const act of [() => page.check("#play-misere"), () => page.click("#play-hint"), () => playMoves(page, 1)]) {
    await act();
    await expectText(page, "#play-status").toContain("Misère: the last move loses.");
    expect((await page.locator("#play-status").boundingBox()).height).toBeCloseTo(height, 1);
  }
});

test.each([
  ["?boards=239#play", "#play-n", "2000000"],
  ["?boards=3:21#play", "#play-goal", "2000"],
  ["?boards=239,566#play", "#play-several", "17 + 2000000"],
])("at %s, typing an out-of-range value in %s keeps the previous board", async (url, field, text) => {
  const page = await openPage(url);
  const previousBoards = await page.innerText("#play-boards");
  await page.locator(field).selectText();
  await page.keyboard.type(text);
  await expectText(page, `${field}-problem`).toContain("whole number");
  expect([await page.innerText("#play-boards"), await getUrl(page)]).toEqual([previousBoards, url]);
});

test("an invalid start that is typed over a valid one keeps the previous board", async () => {
  const page = await openPage("#play");
  for (const text of ["566", "2000000"]) {
    await page.locator("#play-n").selectText();
    await page.keyboard.type(text);
    await expectText(page, "#play-boards .position").toBe("566");
  }
});
