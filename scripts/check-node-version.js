// Importing this module ends the process if Node is older than `engines.node`. It must itself run on any Node.

import { readFileSync } from "node:fs";

const { engines } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const requiredMajor = Number(engines.node.replace(">=", ""));

if (Number.parseInt(process.versions.node, 10) < requiredMajor) {
  console.error(`winning-move requires Node ${requiredMajor} or later, but this is Node ${process.versions.node}.`);
  process.exit(1);
}
