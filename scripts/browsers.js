// Locates the installed browsers and JS engines, for the tests and the benchmark.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright";

/** @typedef {"chromium" | "firefox"} BrowserName */

const PROGRAMS = {
  chromium: { commands: ["chromium", "chromium-browser", "google-chrome"], packageName: "Debian's chromium" },
  firefox: { commands: ["firefox-esr", "firefox"], packageName: "Debian's firefox-esr" },
  jsc: { commands: ["jsc"], packageName: "Debian's libjavascriptcoregtk-4.0-bin" },
  webkitdriver: { commands: ["WebKitWebDriver"], packageName: "Debian's webkit2gtk-driver" },
  minibrowser: { commands: ["MiniBrowser"], packageName: "Debian's webkit2gtk-driver" },
  xvfb: { commands: ["xvfb-run"], packageName: "Debian's xvfb" },
};

/** Debian installs MiniBrowser outside PATH. */
const WEBKIT_DIRECTORIES = ["x86_64", "aarch64"].map((cpu) => `/usr/lib/${cpu}-linux-gnu/webkit2gtk-4.1`);

const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/**
 * Returns the path of program `name`. Throws an error with installation instructions if it is not found.
 * @type {(name: keyof typeof PROGRAMS) => string}
 */
export function findProgram(name) {
  const { commands, packageName } = PROGRAMS[name];
  const variableName = `${name.toUpperCase()}_PATH`;
  const directories = [...(process.env.PATH ?? "").split(delimiter), ...WEBKIT_DIRECTORIES];
  const configuredPath = process.env[variableName];
  const candidates = configuredPath
    ? [configuredPath]
    : commands.flatMap((command) => directories.map((directory) => join(directory, command)));
  const programPath = candidates.find((path) => existsSync(path));
  if (programPath) return programPath;
  throw new Error(
    `${name} was not found. Install it (${packageName}, for one) on PATH, or set ${variableName} to its path.`,
  );
}

/** @type {(name: BrowserName) => import("playwright").LaunchOptions} */
export function getLaunchOptions(name) {
  const executablePath = findProgram(name);
  // The channel makes Playwright drive a stock Firefox, not its own patched build.
  return name === "chromium" ? { executablePath, args: CHROMIUM_FLAGS } : { executablePath, channel: "moz-firefox" };
}

/** @type {(name: BrowserName) => Promise<import("playwright").Browser>} */
export function launchBrowser(name) {
  return { chromium, firefox }[name].launch(getLaunchOptions(name));
}
