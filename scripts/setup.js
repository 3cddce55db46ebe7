// Installs and builds whatever is missing or out of date. It needs nothing but Node and a package manager.

import "./check-node-version.js";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isBuilt } from "./build-hash.js";

const NPM_INSTALL = "npm install --no-save --include=dev --no-audit --no-fund";

/**
 * Install commands by user agent prefix. Each package manager has its own node_modules layout, so the one that runs
 * this script installs.
 */
const INSTALL_COMMANDS = {
  "npm/": `${NPM_INSTALL} --ignore-scripts`,
  "pnpm/": "pnpm install --prod=false --ignore-scripts",
  "yarn/1.": "yarn install --production=false --ignore-scripts",
  "yarn/": "yarn install --mode=skip-build",
  "bun/": "bun install --no-save --ignore-scripts",
};

/** @typedef {{ version?: string, dependencies?: object, devDependencies?: object, packages?: Record<string, Manifest> }} Manifest */

/** @type {(...path: string[]) => Manifest | undefined} */
const readJson = (...path) => (existsSync(join(...path)) ? JSON.parse(readFileSync(join(...path), "utf8")) : undefined);

/**
 * Whether every dependency in `directory`'s package.json is installed, at its locked version if npm installed it.
 * @type {(directory: string) => boolean}
 */
function isInstalled(directory) {
  const { dependencies, devDependencies } = readJson(directory, "package.json") ?? {};
  const isInstalledByNpm = existsSync(join(directory, "node_modules/.package-lock.json"));
  const lockedPackages = isInstalledByNpm ? readJson(directory, "package-lock.json")?.packages : undefined;
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const manifest = readJson(directory, "node_modules", name, "package.json");
    return manifest && (!lockedPackages || manifest.version === lockedPackages[`node_modules/${name}`]?.version);
  });
}

/** @type {(command: string, cwd?: string) => void} */
function runCommand(command, cwd = ".") {
  // stdin and stdout are reserved for the next command, which may be part of a pipeline.
  const { status } = spawnSync(command, { cwd, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) {
    console.error(`Set-up failed in: ${command}`);
    process.exit(1);
  }
}

const [, installCommand = INSTALL_COMMANDS["npm/"]] =
  Object.entries(INSTALL_COMMANDS).find(([agent]) => process.env.npm_config_user_agent?.startsWith(agent)) ?? [];
if (!isInstalled(".")) runCommand(installCommand);
// Each argument is a directory with its own package.json, for large optional dependencies.
for (const directory of process.argv.slice(2)) if (!isInstalled(directory)) runCommand(NPM_INSTALL, directory);
if (!isBuilt()) runCommand("node scripts/build.js");
