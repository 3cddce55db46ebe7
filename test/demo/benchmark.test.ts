import { expect, test } from "vitest";
import { CORE_SCENARIOS } from "../../bench/names/scenarios";
import { parseResults } from "../../bench/results/json";
import { expectAccessible, expectFocus, expectText, getCentre, getUrl, openPage, PHONE } from "./site";

const ROUND_COUNT = 6;
/** A browser cannot run the command. */
const PAGE_SCENARIOS = CORE_SCENARIOS.filter((name) => !name.startsWith("command"));

/** Matches the last line of a step in the speedup breakdown, with any measured ratio. It captures what the step changes. */
const STEP_PATTERN = /\n(\w+): [^\n]*(?:[\d.]+×|about as fast)/;

/** Matches a comparison of WASM with `contender`, whether WASM was measured as faster, slower or equal. */
const getComparisonPattern = (contender) => `WASM is (?:about as fast[^\\n]* as|[^\\n]+ than) ${contender}`;

async function runBenchmark(page) {
  await page.click("#bench-run");
  await page.waitForSelector("#bench-download", { timeout: 360_000 });
}

test("a run renders the speedup breakdown with bars, a table and a JSON file", { timeout: 400_000 }, async () => {
  const page = await openPage("#benchmark", { ...PHONE, viewport: { width: 320, height: 568 } });
  await runBenchmark(page);
  const steps = await page.locator(".breakdown li").allInnerTexts();
  expect(steps.map((step) => [step.split(":")[0], STEP_PATTERN.exec(step)?.[1]])).toEqual([
    ["tuned textbook JS", undefined],
    ["tuned textbook WASM", "language"],
    ["ramp-skip JS", "algorithm"],
    ["ramp-skip WASM", "language"],
    ["JS backend", "algorithm"],
    ["WASM", "SIMD"],
  ]);
  const widths = await page.$$eval(".breakdown .bar", (bars) => bars.map((bar) => bar.getBoundingClientRect().width));
  expect([Math.min(...widths) >= 2, Math.max(...widths) > 200]).toEqual([true, true]);

  const summary = [
    "^Times are by the wall clock",
    `warm\\s+${getComparisonPattern("JS backend")}`,
    "first table",
    getComparisonPattern("JS backend"),
    getComparisonPattern("ramp-skip JS"),
    "round by round",
    "brackets",
    "same job: the table to 1,000,000",
    "longer bar is faster",
  ];
  expect(await page.innerText("#bench-results")).toMatch(new RegExp(summary.join(".*"), "s"));
  await expectText(page, "#bench-status").toMatch(/^Finished/);
  const getTop = async (selector) => (await page.locator(selector).boundingBox()).y;
  expect(await getTop("#bench-download")).toBeLessThan(await getTop("#bench-results"));

  await expectAccessible(page);

  const json = await page.$eval("#bench-download", async (link) => (await fetch(link.href)).text());
  const [{ runtime, measurements }] = parseResults(json).runs;
  expect(runtime).toMatch(/^Chromium \d/);
  expect(new Set(measurements.map(({ scenario }) => scenario))).toEqual(new Set(PAGE_SCENARIOS));
  expect(measurements).toContainEqual(expect.objectContaining({ scenario: "reach 1,000,000,000", contender: "WASM" }));
  expect(new Set(measurements.map(({ roundsMs }) => roundsMs.length))).toEqual(new Set([ROUND_COUNT]));
  const yardsticks = measurements.filter(({ yardstick }) => yardstick);
  expect(yardsticks.length).toBeGreaterThan(0);
  expect(await page.locator("#bench-results td", { hasText: /^yardstick/ }).count()).toBe(yardsticks.length);

  const contenders = measurements.filter(({ yardstick }) => !yardstick).map(({ contender }) => contender);
  expect(await page.locator(".terms dt").allInnerTexts()).toEqual(
    expect.arrayContaining([
      "±",
      "reach",
      "round",
      "about as fast",
      "yardstick",
      "warm",
      "SIMD",
      "disturbed",
      ...contenders,
    ]),
  );

  // A cancelled run clears the results.
  await page.click("#bench-run");
  await expectText(page, "#bench-status").toMatch(
    new RegExp(`^Running \\d+ of ${ROUND_COUNT * PAGE_SCENARIOS.length}: `),
  );
  await page.click("#bench-cancel");
  await expectText(page, "#bench-status").toBe("Cancelled.");
  expect([await page.innerText("#bench-results"), await page.isVisible("#bench-download")]).toEqual(["", false]);
  await expect.poll(() => page.workers().length).toBe(0);
});

test("on a phone, a link above the results scrolls to the terms", async () => {
  const page = await openPage("#benchmark", PHONE);
  // Results of this height push the terms several screens down.
  await page.$eval("#bench-results", ({ style }) => style.setProperty("height", "4000px"));
  expect((await getCentre(page, "#bench-terms-link"))[1]).toBeLessThan(PHONE.viewport.height);
  await page.click("#bench-terms-link");
  await expectFocus(page).toBe("bench-terms");
  const [, y] = await getCentre(page, "#bench-terms");
  expect(y).toBeGreaterThan((await page.locator(".masthead").boundingBox()).height);
  expect(y).toBeLessThan(PHONE.viewport.height / 2);
  expect(await getUrl(page)).toBe("#benchmark");
});
