import { serveSampler } from "../node/serve-sampler.js";
import { createWorkload } from "../scenarios/scenario.js";
import { STORE_SCENARIOS } from "./scenarios.js";

serveSampler((spec) => createWorkload(STORE_SCENARIOS, spec));
