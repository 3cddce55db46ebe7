import { spawn } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { launchBrowser } from "../../scripts/browsers.js";
import { runProgram, runProgramWithEnv, USER_ENV, writeFiles } from "../support/packed";
import { findFreePort } from "../support/port";
import { expectWasm, IMPORT, INSTALLED, REPORT, temporaryDirectory } from "./consumer";

const NO_TELEMETRY_ENV = { NEXT_TELEMETRY_DISABLED: "1" };
const createRouteSource = (runtime) => `${IMPORT}
  export const runtime = "${runtime}";
  export const dynamic = "force-dynamic";
  export const GET = async () => new Response(await ${REPORT});`;

const app = writeFiles(join(temporaryDirectory, "next"), {
  "package.json": '{ "private": true }',
  "next.config.mjs": 'export default { output: "standalone", turbopack: { root: import.meta.dirname } };',
  "app/layout.js": 'export default ({ children }) => <html lang="en"><body>{children}</body></html>;',
  "app/server/route.js": createRouteSource("nodejs"),
  "app/edge/route.js": createRouteSource("edge"),
  "app/page.js": `"use client"; ${IMPORT} import { useEffect, useState } from "react";
    export default function Page() {
      const [report, setReport] = useState();
      useEffect(() => void ${REPORT}.then(setReport), []);
      return <p id={report && "done"} data-report={report}>The report</p>;
    }`,
});

let server: ReturnType<typeof spawn>;
let origin: string;

beforeAll(async () => {
  // Turbopack follows no symlink out of the project, so the tools are copied.
  runProgram(app, "cp", "-R", join(import.meta.dirname, "node_modules"), "node_modules");
  cpSync(INSTALLED, join(app, "node_modules/winning-move"), { recursive: true });
  runProgramWithEnv(NO_TELEMETRY_ENV, app, "node_modules/.bin/next", "build");

  // Moved away from the project's node_modules, as a deployment is.
  const deployDirectory = join(temporaryDirectory, "next-deployed");
  cpSync(join(app, ".next/standalone"), deployDirectory, { recursive: true });
  cpSync(join(app, ".next/static"), join(deployDirectory, ".next/static"), { recursive: true });
  const PORT = await findFreePort();
  origin = `http://127.0.0.1:${PORT}`;
  const env = { ...USER_ENV, ...NO_TELEMETRY_ENV, HOSTNAME: "127.0.0.1", PORT };
  server = spawn(process.execPath, ["server.js"], {
    cwd: deployDirectory,
    env,
    stdio: ["ignore", "ignore", "inherit"],
  });
  await vi.waitFor(async () => expect((await fetch(origin)).status).toBe(200), { timeout: 60_000, interval: 200 });
}, 300_000);

afterAll(() => server?.kill("SIGKILL"));

test.each(["server", "edge"])("Next.js's %s route prepares, and runs on WASM", async (path) => {
  await expectWasm(await (await fetch(`${origin}/${path}`)).text());
});

test("Next.js's client code runs on WASM", async () => {
  const browser = await launchBrowser("chromium");
  try {
    const page = await browser.newPage();
    await page.goto(origin);
    await expectWasm(await page.locator("#done").getAttribute("data-report", { timeout: 60_000 }));
  } finally {
    await browser.close();
  }
});
