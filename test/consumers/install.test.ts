// The commands of docs/hosts.md, as they are printed, with each package manager.

import { spawn } from "node:child_process";
import { copyFileSync, existsSync, lstatSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, inject, test, vi } from "vitest";
import { runProgram, runProgramWithEnv, writeFiles } from "../support/packed";
import { findFreePort } from "../support/port";
import { expectWasm, getToolPath, IMPORT, REPORT, readPage, tarball, temporaryDirectory } from "./consumer";

const repository = inject("repository");
const COMMIT = runProgram(repository, "git", "rev-parse", "HEAD").trim();
const REGISTRY = runProgram(temporaryDirectory, "npm", "config", "get", "registry").trim();

// Yarn 4 takes no git URL that names a directory, so for it the repository is served.
const port = await findFreePort();
const SERVED_URL = `git://127.0.0.1:${port}/${basename(repository)}/.git`;
let server: ReturnType<typeof spawn>;

beforeAll(async () => {
  const flags = ["--listen=127.0.0.1", `--port=${port}`, `--base-path=${temporaryDirectory}`, "--export-all"];
  server = spawn("git", ["daemon", ...flags, repository], { stdio: "ignore" });
  await vi.waitFor(() => runProgram(temporaryDirectory, "git", "ls-remote", SERVED_URL), {
    timeout: 30_000,
    interval: 100,
  });
});

afterAll(() => server?.kill());

/**
 * `row` is its name in the manual's table for git URLs. A manager comes with Node, is a `bin` of this directory's package,
 * or is fetched by its `spec`, as one package cannot hold two commands of one name.
 */
const MANAGERS = {
  "npm 11": { row: "npm 11" },
  "npm 12": { row: "npm 12", bin: "npm", reinstall: "npm ci" },
  "pnpm 12": { row: "pnpm", bin: "pnpm" },
  "Yarn 1": { row: "Yarn 1", bin: "yarn" },
  "Yarn 4": { row: "Yarn 4", spec: "@yarnpkg/cli-dist@4", runner: "yarn", url: SERVED_URL },
  "Bun 1": { row: "Bun", bin: "bun" },
};

/** Returns a shell runner for the package manager `name`. Caches are separate, so that no manager reuses another's build. */
function createShell(name) {
  const { bin, spec } = MANAGERS[name];
  const home = join(temporaryDirectory, "managers", name.replace(/\W/g, "-"));
  const binDirectory = join(home, "node_modules/.bin");
  if (!existsSync(home)) {
    writeFiles(home, { "package.json": "{}", "node_modules/.bin/.keep": "" });
    if (spec) runProgram(home, "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", spec);
    else if (bin) symlinkSync(getToolPath(bin), join(binDirectory, bin));
  }
  const extraEnv = {
    PATH: [binDirectory, process.env.PATH].join(delimiter),
    XDG_DATA_HOME: join(home, "data"),
    BUN_INSTALL_CACHE_DIR: join(home, "cache"),
    YARN_CACHE_FOLDER: join(home, "cache"),
    // Yarn reads no registry from npm's settings, and Yarn 4 rejects Yarn 1's variable.
    [name === "Yarn 4" ? "YARN_NPM_REGISTRY_SERVER" : "YARN_REGISTRY"]: REGISTRY,
    YARN_ENABLE_TELEMETRY: "0",
    YARN_ENABLE_IMMUTABLE_INSTALLS: "0",
  };
  return (directory, command) => runProgramWithEnv(extraEnv, directory, "sh", "-c", command);
}

/** Returns the commands in `row` of the table under `heading`. */
function readInstallCommands(heading, row, url = pathToFileURL(repository).href) {
  const [, section] = readPage("docs/hosts.md").split(`### ${heading}\n`);
  const [, cell] = section.match(new RegExp(`^\\| ${row} \\|(.*)`, "m"));
  return Array.from(cell.matchAll(/`(.*?)`/g), ([, command]) => command)
    .join(" && ")
    .replace(/winning-move-[\d.]+tgz/, basename(tarball))
    .replaceAll("GIT_URL", `git+${url}`)
    .replaceAll("PLAIN_URL", url)
    .replaceAll("COMMIT", COMMIT);
}

function createProject(name, files) {
  const directory = writeFiles(join(temporaryDirectory, name.replace(/\W/g, "-")), files);
  copyFileSync(tarball, join(directory, basename(tarball)));
  return directory;
}

describe.each(Object.keys(MANAGERS))("%s installs a library and a command that run", (name) => {
  const { row, reinstall, runner, url } = MANAGERS[name];
  const [managerName, major] = name.split(" ");

  test.each([
    ["From the tarball", managerName],
    ["From a git URL", row],
  ])("%s", async (heading, row) => {
    const runShell = createShell(name);
    const directory = createProject(`${name} ${heading}`, {
      "package.json": "{}",
      "app.mjs": `${IMPORT} ${REPORT}.then(console.log);`,
    });
    expect(runShell(directory, `${managerName.toLowerCase()} --version`).split(".")[0]).toBe(major);
    runShell(directory, readInstallCommands(heading, row, url));
    if (reinstall) runShell(directory, reinstall);
    await expectWasm(runShell(directory, `${runner ?? ""} node app.mjs`));
    const command = runner ? `${runner} winning-move` : "node_modules/.bin/winning-move";
    expect(runShell(directory, `${command} count 3 20 10`)).toBe("3\n");
  });
});

test("npx runs the command from the tarball", () => {
  const directory = createProject("npx", { "in.csv": 'id,n\n1,"23,900"\n2,239\n' });
  const flags = ["--yes", "--cache", join(directory, "cache")];
  const runNpx = (...args) => runProgram(directory, "npx", ...flags, `./${basename(tarball)}`, ...args);
  expect(runNpx("substring", "--input", "in.csv")).toBe("-1\n9\n");
  expect(runNpx("--version")).toMatch(/^\d+\.\d+\.\d+\n$/);
});

describe("a clone's set-up installs and builds only what is missing", () => {
  const runNpm = (directory, ...args) => runProgram(directory, "npm", ...args);

  function cloneRepository(name) {
    runProgram(temporaryDirectory, "git", "clone", repository, name);
    return (...path) => join(temporaryDirectory, name, ...path);
  }

  test("after npm ci", () => {
    const resolvePath = cloneRepository("npm-clone");
    const expectStartWorks = () =>
      expect(runNpm(resolvePath(), "start", "--silent", "--", "substring", "239")).toBe("9\n");
    // An editor's lock file, which the build and every later start must ignore.
    symlinkSync("ann@host.1234", resolvePath("src/.#index.ts"));
    runNpm(resolvePath(), "ci");
    writeFileSync(resolvePath("node_modules/vite/sentinel"), "");
    const readTimestamps = () =>
      ["node_modules/.package-lock.json", "dist/cli.cjs"].map((file) => lstatSync(resolvePath(file)).mtimeMs);
    const before = readTimestamps();
    expectStartWorks();
    runNpm(resolvePath(), "run", "prepare");
    expect(readTimestamps()).toEqual(before);

    rmSync(resolvePath("dist/workerd.js"));
    runNpm(resolvePath(), "run", "prepare");
    expect(existsSync(resolvePath("dist/workerd.js"))).toBe(true);

    rmSync(resolvePath("node_modules/d3-zoom"), { recursive: true });
    writeFileSync(resolvePath("node_modules/linkedom/package.json"), '{ "name": "linkedom", "version": "0.0.1" }');
    expectStartWorks();
    expect(["d3-zoom", "vite/sentinel"].filter((path) => !existsSync(resolvePath("node_modules", path)))).toEqual([]);
    expect(readFileSync(resolvePath("node_modules/linkedom/package.json"), "utf8")).not.toContain('"0.0.1"');
    rmSync(resolvePath("src/.#index.ts"));
    expect(runProgram(resolvePath(), "git", "status", "--short")).toBe("");
  });

  test("with pnpm, and no lock file", () => {
    const resolvePath = cloneRepository("pnpm-clone");
    const expectStartWorks = () =>
      expect(createShell("pnpm 12")(resolvePath(), "pnpm --silent start substring 239")).toBe("9\n");
    rmSync(resolvePath("package-lock.json"));
    expectStartWorks();
    const link = lstatSync(resolvePath("node_modules/vite"));
    expect(link.isSymbolicLink()).toBe(true);
    expectStartWorks();
    expect(lstatSync(resolvePath("node_modules/vite"))).toMatchObject({ ino: link.ino, mtimeMs: link.mtimeMs });
  });

  test("with Yarn 4", () => {
    const resolvePath = cloneRepository("yarn-clone");
    const runShell = createShell("Yarn 4");
    runShell(resolvePath(), "yarn install");
    rmSync(resolvePath("node_modules/d3-zoom"), { recursive: true });
    expect(runShell(resolvePath(), "yarn start substring 239")).toBe("9\n");
  });
});
