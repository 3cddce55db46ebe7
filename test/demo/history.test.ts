// Neither Back nor rejected history writes lose the user's progress or block the page.

import { expect, test } from "vitest";
import { CROSS_BROWSER, expectText, expectTurnCount, getUrl, openPage, playMoves, resolveUrl } from "./site";

/** These tests only need played games, so none waits for the opponent's reply delay. */
const openWithInstantReplies = (url, options) => openPage(url, { instantReplies: true, ...options });

/** Runs in the page. Like Safari, it throws past 100 writes in 10 s. `window.rejection` makes it reject every write. */
function limitHistory() {
  let times = [];
  for (const method of ["pushState", "replaceState"]) {
    const write = history[method].bind(history);
    history[method] = (...args) => {
      if (window.rejection === "silent") return;
      times = times.filter((time) => performance.now() - time < 10_000);
      if (window.rejection || times.length >= 100) throw new DOMException("Too many writes", "SecurityError");
      times.push(performance.now());
      write(...args);
    };
  }
}

async function followLinks(page, ...views) {
  for (const view of views) await page.click(`#to-${view}`);
}

/** Each step waits for `popstate`, which Playwright's `goBack` does not guarantee. */
async function goBack(page, count) {
  const stepBack = () =>
    new Promise((resolve) => {
      addEventListener("popstate", () => resolve(), { once: true });
      history.back();
    });
  for (let step = 0; step < count; step++) await page.evaluate(stepBack);
}

const expectUrl = (page) => expect.poll(() => getUrl(page));

test.each([
  ["three times", (page) => goBack(page, 3)],
  ["three times and a reload", (page) => goBack(page, 3).then(() => page.reload())],
  ["to its start", (page) => goBack(page, 2)],
  ["to its start and on to the map", (page) => goBack(page, 2).then(() => followLinks(page, "map"))],
])("after Back %s, Play still leads to the game", async (_, navigate) => {
  const page = await openWithInstantReplies();
  await followLinks(page, "play", "solve", "play");
  await playMoves(page, 5);
  await expectTurnCount(page).toBe(10);
  const game = await getUrl(page);
  await navigate(page);
  await followLinks(page, "play");
  await expectTurnCount(page).toBe(10);
  await expectUrl(page).toBe(game);
});

test("after New game and Back twice, Play leads to the game that Back brought back", async () => {
  const page = await openWithInstantReplies("?n=239");
  await followLinks(page, "play");
  await playMoves(page, 1);
  await page.click("#play-new");
  await goBack(page, 2);
  await followLinks(page, "play");
  await expectTurnCount(page).toBe(2);
});

test.each([
  ["the latest game", 2, () => {}],
  ["an older game", 3, (page) => page.click("#play-new")],
  ["a game after a reload", 2, (page) => page.reload()],
])("Back to an earlier history entry shows %s in its latest state", CROSS_BROWSER, async (_, steps, then) => {
  const page = await openWithInstantReplies("?n=239");
  await followLinks(page, "play");
  await playMoves(page, 1);
  await followLinks(page, "solve", "play");
  await playMoves(page, 1);
  const game = await getUrl(page);
  await then(page);
  await goBack(page, steps);
  await expectTurnCount(page).toBe(4);
  await expectUrl(page).toBe(game);
});

test("Forward to a new game makes it the Play link's target", CROSS_BROWSER, async () => {
  const page = await openWithInstantReplies("?boards=239#play");
  await playMoves(page, 1);
  await page.fill("#play-n", "566");
  await page.click("#play-new");
  await goBack(page, 1);
  await page.evaluate(() => history.forward());
  await expectText(page, "#play-boards .position").toBe("566");
  await followLinks(page, "map", "play");
  await expectUrl(page).toBe("?boards=566#play");
});

test("leaving from an unplayed game that Back led to keeps the played one", async () => {
  const page = await openWithInstantReplies("?boards=239#play", { before: "addEventListener('unload', () => {})" });
  await page.goto(resolveUrl("?boards=566#play"));
  await playMoves(page, 1);
  await page.goBack();
  await expectText(page, "#play-boards .position").toBe("239");
  await followLinks(page, "solve", "play");
  await expectTurnCount(page).toBe(2);
});

test.each([
  ["typed over", ["ControlOrMeta+a"], 0],
  ["deleted after a pause", ["Backspace", "Backspace", "Backspace"], 1000],
])("Back returns to a typed position that was %s", async (_, keys, pauseMs) => {
  const page = await openWithInstantReplies("?n=239");
  await page.fill("#solve-n", "566");
  await page.waitForTimeout(pauseMs);
  for (const key of [...keys, "1", "7"]) await page.keyboard.press(key);
  await expectText(page, "#solve-figure .position").toBe("17");
  await goBack(page, 1);
  await expectText(page, "#solve-figure .position").toBe("566");
});

test("a game that was opened by its URL survives Back to an earlier load of the page", CROSS_BROWSER, async () => {
  const page = await openWithInstantReplies("?n=566", { before: "addEventListener('unload', () => {})" });
  await page.goto(resolveUrl("?boards=3:21#play"));
  await playMoves(page, 2);
  await page.goBack();
  await expectText(page, "#solve-figure .position").toBe("566");
  await followLinks(page, "play");
  await expectTurnCount(page).toBe(4);
});

test("a shared game in which no move was made does not replace the user's game as the Play link's target", async () => {
  const page = await openWithInstantReplies("?boards=239#play", { before: "addEventListener('unload', () => {})" });
  await playMoves(page, 2);
  await page.goto(resolveUrl("?boards=134&moves=1,1#play"));
  await expectTurnCount(page).toBe(2);
  await page.goBack();
  await expectTurnCount(page).toBe(4);
  await followLinks(page, "solve", "play");
  await expectUrl(page).toContain("boards=239");
});

test("where storage is blocked, the header still leads back to the game", async () => {
  const blockStorage = () =>
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  const page = await openWithInstantReplies("", { before: blockStorage });
  await followLinks(page, "play");
  await playMoves(page, 2);
  await page.goBack();
  await followLinks(page, "play");
  await expectTurnCount(page).toBe(4);
});

test.each([
  ["Play, Solve and Play", ["play", "solve", "play"]],
  ["Solve and Play", ["solve", "play"]],
  ["Map, Solve and Play", ["map", "solve", "play"]],
])("looking at an older game, and then going to %s, keeps the later one", async (_, views) => {
  const page = await openWithInstantReplies("?boards=10#play");
  await playMoves(page, 1);
  await page.fill("#play-n", "239");
  await page.click("#play-new");
  await playMoves(page, 2);
  const later = await getUrl(page);
  await goBack(page, 1);
  await expectText(page, "#play-status").toContain("You win");
  await followLinks(page, ...views);
  await expectTurnCount(page).toBe(4);
  await expectUrl(page).toBe(later);
});

test.each([
  ["taking back all of an older game", (page) => goBack(page, 1).then(() => page.click("#play-undo"))],
  [
    "jumping to an older game from an unplayed one",
    async (page) => {
      await page.click("#play-new");
      await page.evaluate(() => history.go(-2));
      await expectUrl(page).toContain("boards=134");
    },
  ],
])("%s keeps the later game", async (_, navigate) => {
  const page = await openWithInstantReplies("?boards=134&moves=1,1#play");
  await page.fill("#play-n", "239");
  await page.click("#play-new");
  await playMoves(page, 2);
  await navigate(page);
  await followLinks(page, "solve", "play");
  await expectTurnCount(page).toBe(4);
});

test("a move in an older game makes it the one that Play leads to", async () => {
  const page = await openWithInstantReplies("?boards=566#play");
  await playMoves(page, 1);
  await page.click("#play-new");
  await playMoves(page, 1);
  await goBack(page, 1);
  await playMoves(page, 2);
  await followLinks(page, "solve", "play");
  await expectTurnCount(page).toBe(6);
});

test("Back past an older game keeps the newer one, and an unplayed game does not replace it", async () => {
  const page = await openWithInstantReplies();
  await followLinks(page, "play");
  await playMoves(page, 1);
  await page.click("#play-new");
  await playMoves(page, 2);
  await goBack(page, 2);
  await followLinks(page, "play");
  await expectTurnCount(page).toBe(4);

  await page.click("#play-new");
  await page.goBack();
  await followLinks(page, "solve", "play");
  await expectTurnCount(page).toBe(4);
});

test.each([
  ["Tab", (repeat) => document.getElementById(repeat % 2 ? "solve-n" : "solve-misere").focus()],
  [
    "a digit",
    () => {
      const field = document.getElementById("solve-n");
      field.value += "1";
      field.dispatchEvent(new Event("input", { bubbles: true }));
    },
  ],
])("where history writes are limited, holding %s leaves the header and Back working", async (_, onRepeat) => {
  const page = await openWithInstantReplies("?n=2", { before: limitHistory });
  // The repeats of four seconds come from inside the page, so that a slow machine cannot spread them out.
  await page.evaluate(`for (let repeat = 0; repeat < 120; repeat++) (${onRepeat})(repeat)`);
  const typed = await page.inputValue("#solve-n");
  await followLinks(page, "play");
  expect([await page.isVisible("#play-view"), await getUrl(page)]).toEqual([true, "#play"]);
  await page.goBack();
  await expectUrl(page).toBe(`?n=${typed}`);
});

test.each(["thrown", "silent"])(
  "after a %s rejection the page works, and history writes are retried",
  async (rejection) => {
    const page = await openWithInstantReplies("?boards=3:21#play", { before: limitHistory });
    await page.evaluate(`window.rejection = "${rejection}"`);
    await playMoves(page, 1);
    await followLinks(page, "map");
    await page.click("#map-in");
    await expectText(page, "#map-zoom").toBe("2×");
    expect([await page.isVisible("#map-view"), await getUrl(page)]).toEqual([true, "?boards=3:21#play"]);

    await page.evaluate(() => delete window.rejection);
    await expectUrl(page).toMatch(/zoom=2#map$/);
    await page.goBack();
    await expectUrl(page).toBe("?boards=3:21&moves=1,1#play");
  },
);
