import { expect, test } from "vitest";
import {
  BROWSER,
  CROSS_BROWSER,
  expectFocus,
  expectText,
  getCentre,
  getUrl,
  getUrlState,
  openPage,
  PHONE,
  readNumber,
  resolveUrl,
  tap,
} from "./site";

/** Returns the colour at the canvas's centre, where the URL's selected cell is drawn. */
const getCentreColour = (page) =>
  page.$eval("#map-canvas", (canvas) => {
    // Beside the cell's number, and inside its marker.
    const at = canvas.width * (0.5 - 0.3 * 0.128);
    return [...canvas.getContext("2d").getImageData(at, at, 1, 1).data.slice(0, 3)];
  });

/** Two fingers go from `from` to `to` pixels either side of the point. Only Chromium can be given real ones. */
async function pinch(page, [x, y], from, to) {
  const getTouchPoints = (distance) => [-distance, distance].map((offset, id) => ({ id, x: x + offset, y }));
  const steps = [
    ["touchStart", getTouchPoints(from)],
    ["touchMove", getTouchPoints((from + to) / 2)],
    ["touchMove", getTouchPoints(to)],
  ];
  if (BROWSER === "chromium") {
    const session = await page.context().newCDPSession(page);
    for (const [type, touchPoints] of [...steps, ["touchEnd", []]]) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    return;
  }
  for (const [type, points] of [...steps, ["touchEnd", getTouchPoints(to)]]) {
    await page.$eval(
      "#map-frame svg",
      (surface, [type, points]) => {
        const touches = points.map(({ id, x, y }) => ({ identifier: id, clientX: x, clientY: y }));
        surface.dispatchEvent(Object.assign(new Event(type.toLowerCase()), { touches, changedTouches: touches }));
      },
      [type, points],
    );
  }
}

test("both colourings show losing positions; one sets ramps apart, the other Grundy values, as its scale says", async () => {
  const page = await openPage();
  const getColour = async (n, colouring) => {
    await page.goto(resolveUrl(`?n=${n}&zoom=128&colour=${colouring}#map`));
    return getCentreColour(page);
  };
  const lost = await getColour(152_166, "outcome");
  await expectText(page, "#map-readout").toContain("is lost");
  expect(lost).toEqual([255, 214, 92]);
  const [[, , ramp], [, , won]] = [await getColour(450_500, "outcome"), await getColour(154_168, "outcome")];
  expect(won - ramp).toBeGreaterThan(100);

  for (const [n, value] of [
    [152_166, 0],
    [123_456, 5],
    [154_168, 16],
  ]) {
    const colour = await getColour(n, "grundy");
    await expectText(page, "#map-readout").toContain(`Grundy value ${value}.`);
    const step = page.locator("#map-scale").getByText(String(value), { exact: true });
    expect(await step.isVisible()).toBe(true);
    expect(await step.evaluate((item) => getComputedStyle(item).backgroundColor)).toBe(`rgb(${colour.join(", ")})`);
  }
  const scale = await page.$$eval("#map-scale li", (items) => items.map(({ style }) => style.background));
  expect(new Set(scale).size).toBe(17);
});

test("hovering updates the readout, the wheel zooms, a drag pans, and a click selects", CROSS_BROWSER, async () => {
  const page = await openPage("#map");
  const [x, y] = await getCentre(page, "#map-frame");
  await page.mouse.move(x, y - 25);
  await expectText(page, "#map-readout").toMatch(/^4[45]\d,\d{3}: take .* ramp from 400,000/);
  await page.mouse.wheel(0, -500);
  await expect.poll(async () => (await getUrlState(page)).zoom).toBeGreaterThan(1.2);
  const before = await getUrlState(page);

  await page.mouse.down();
  await page.mouse.move(x + 40, y - 25, { steps: 2 });
  await page.mouse.up();
  await expect.poll(async () => (await getUrlState(page)).x).toBeLessThan(before.x - 5);
  expect((await getUrlState(page)).n, "a drag is no click").toBe(123_456);

  const pointed = await readNumber(page, "#map-readout strong");
  await page.mouse.click(x + 40, y - 25);
  await page.click("#map-solve");
  await expectText(page, "#solve-figure .position").toBe(String(pointed));
});

test("a double click zooms in on its cell", CROSS_BROWSER, async () => {
  const page = await openPage("?n=500500&zoom=32#map");
  const [clientX, clientY] = await getCentre(page, "#map-frame");
  await page.mouse.dblclick(clientX, clientY);
  // In a stock Firefox, Playwright sends only the two clicks.
  if (BROWSER === "firefox") {
    await page.$eval("#map-frame svg", (svg, at) => svg.dispatchEvent(new MouseEvent("dblclick", at)), {
      clientX,
      clientY,
    });
  }
  await expectText(page, "#map-zoom").toBe("64×");
  expect(await getUrl(page)).toMatch(/^\?n=500500&.*zoom=64#map$/);
});

test(
  "by keyboard; Back from a solved cell, and a reload, restore the viewport and the focus",
  CROSS_BROWSER,
  async () => {
    const page = await openPage("#map");
    await expectFocus(page).toBe("map-frame");
    for (const key of ["+", "+", "+", "-", "ArrowRight", "Shift+ArrowDown"]) await page.keyboard.press(key);
    await expectText(page, "#map-zoom").toBe("4×");
    const getSnapshot = async () => [await page.innerText("#map-view .stage"), await getUrl(page)];
    const before = await getSnapshot();
    await page.keyboard.press("Enter");
    await expectText(page, "#solve-figure .position").toBe("148457");
    for (const restoreView of [() => page.goBack(), () => page.reload()]) {
      await restoreView();
      await expectFocus(page).toBe("map-frame");
      expect(await getSnapshot()).toEqual(before);
    }
  },
);

test("the go-to field and Solve's link lead to a cell, which the axes name", async () => {
  const page = await openPage("?n=239");
  await page.click("#solve-map");
  await expectText(page, "#map-readout").toContain("239: take 9");
  await page.fill("#map-n", "1000001");
  await page.keyboard.press("Enter");
  await expectText(page, "#map-n-problem").toContain("from 1 to 1,000,000");
  await page.fill("#map-n", "154 168");
  await expectText(page, "#map-n-problem").toBe("");
  await page.keyboard.press("Enter");
  await expectText(page, "#map-zoom").toBe("128×");
  const [x] = await getCentre(page, '#map-columns :text-is("+166")');
  const [, y] = await getCentre(page, '#map-rows :text-is("152,000")');
  await page.mouse.click(x, y);
  await expectText(page, "#map-solve").toBe("Solve 152,166");

  await page.fill("#map-n", "far");
  await page.keyboard.press("Enter");
  await page.goBack();
  await expectText(page, "#map-solve").toBe("Solve 239");
  expect([await page.inputValue("#map-n"), await page.innerText("#map-n-problem")]).toEqual(["", ""]);
});

test("on a phone, a tap selects, and a pinch zooms", CROSS_BROWSER, async () => {
  const page = await openPage("#map", PHONE);
  const centre = await getCentre(page, "#map-frame");
  await tap(page, centre);
  await expect.poll(async () => Math.round((await readNumber(page, "#map-solve")) / 50_000)).toBe(10);
  await pinch(page, centre, 30, 90);
  await expect.poll(async () => (await getUrlState(page)).zoom).toBeCloseTo(3, 0);
});

test("the map view states the game's rules", async () => {
  await expectText(await openPage("#map"), "#map-view").toMatch(/subtract some neighbouring digits.*moves last wins/);
});

test.each(["outcome", "grundy"])("the legend by %s explains the dots at the right edge", async (colouring) => {
  const page = await openPage(`?colour=${colouring}#map`);
  await expectText(page, "#map-form").toContain("A dot at the right edge is a lost multiple of 10,000");
  const swatch = await page.$eval("#map-swatch-dot", (item) => getComputedStyle(item, "::before").backgroundImage);
  expect(swatch).toContain("rgb(255, 214, 92)");
});
