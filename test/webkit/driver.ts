// Playwright cannot drive Debian's WebKit, so this speaks WebDriver to it. Clicks and keys are real input events.

import { spawn } from "node:child_process";
import { vi } from "vitest";
import { findProgram } from "../../scripts/browsers.js";
import { findFreePort } from "../support/port";

export const ENTER = "\uE007";

export async function startWebKit() {
  const port = await findFreePort();
  const screen = ["--auto-servernum", "--server-args=-screen 0 1400x1100x24"];
  // A separate process group, so that one signal also ends the display and the browser.
  const driver = spawn(findProgram("xvfb"), [...screen, findProgram("webkitdriver"), `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const stop = () => process.kill(-driver.pid);

  async function send(path, body, method = body ? "POST" : "GET") {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  let session = "";
  try {
    await vi.waitFor(() => send("status"), { timeout: 30_000 });
    const options = { binary: findProgram("minibrowser"), args: ["--automation"] };
    const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": options, timeouts: { script: 100_000 } } };
    session = `session/${(await send("session", { capabilities })).sessionId}`;
    await send(`${session}/window/rect`, { width: 1280, height: 1000 });
  } catch (error) {
    stop();
    throw error;
  }

  /** `script` is a function's source. It may return a promise. */
  const evaluate = (script, ...args) =>
    send(`${session}/execute/sync`, { script: `return (${script})(...arguments)`, args });

  /** Clicks `count` times at the centre of the element. */
  async function click(selector, count = 1, gapMs = 0) {
    const [x, y] = await evaluate((selector) => {
      const target = document.querySelector(selector);
      target.scrollIntoView({ block: "center" });
      const { left, top, width, height } = target.getBoundingClientRect();
      return [left + width / 2, top + height / 2].map(Math.round);
    }, selector);
    const press = [
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
      { type: "pause", duration: gapMs },
    ];
    const actions = [{ type: "pointerMove", x, y }, ...Array(count).fill(press).flat()];
    await send(`${session}/actions`, { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  async function type(text) {
    const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    await send(`${session}/actions`, { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  return {
    evaluate,
    click,
    type,
    goTo: (url) => send(`${session}/url`, { url }),
    back: () => send(`${session}/back`, {}),
    close: () => send(session, undefined, "DELETE").finally(stop),
  };
}
