// The `prepare` lifecycle script: runs when a clone is installed, linked or packed. It skips an up-to-date build.

import { isBuilt } from "./build-hash.js";

// Runs setup.js instead of build.js, because Bun runs this in a git dependency without installing its devDependencies.
if (!isBuilt()) await import("./setup.js");
