// New processes that time their own import of the package.

import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ColdStarter } from "../scenarios/cold-starts.js";
import type { ColdStart, ColdStartResult } from "../workloads/cold-start.js";
import { resolveInDist } from "./paths.js";
import type { Workspace } from "./workspace.js";

const COLD_START_SCRIPT = "bench/cold-start-process.js";

/** Copies the package without its code, so that module resolution costs the same. Returns the copied script's path. */
function createEmptyPackage(directory: string): string {
  const dist = join(directory, "dist");
  mkdirSync(join(dist, "bench"), { recursive: true });
  for (const file of ["../package.json", COLD_START_SCRIPT]) copyFileSync(resolveInDist(file), join(dist, file));
  writeFileSync(join(dist, "index.js"), "");
  return join(dist, COLD_START_SCRIPT);
}

export function createColdStarter(workspace: Workspace): ColdStarter {
  const runScript = async (script: string, coldStart: ColdStart): Promise<ColdStartResult> =>
    (await workspace.runNode([script, JSON.stringify(coldStart)])).report as ColdStartResult;
  let emptyPackageScript: string | undefined;
  return {
    runColdStart: (coldStart) => runScript(resolveInDist(COLD_START_SCRIPT), coldStart),
    importEmptyPackage: () => {
      emptyPackageScript ??= createEmptyPackage(join(workspace.directory, "empty"));
      return runScript(emptyPackageScript, { backend: "none", positions: [] });
    },
  };
}
