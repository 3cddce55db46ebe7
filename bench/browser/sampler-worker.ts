import { WARM_SCENARIOS } from "../scenarios/library.js";
import { createWorkload } from "../scenarios/scenario.js";
import { WALL_CLOCK } from "../timing/clock.js";
import { dispatchRequest, type Request } from "../timing/connection.js";
import { Sampler } from "../timing/sampler.js";

const sampler = new Sampler((spec) => createWorkload(WARM_SCENARIOS, spec), WALL_CLOCK);
self.onmessage = async ({ data }: MessageEvent<Request>) => self.postMessage(await dispatchRequest(sampler, data));
