import type { Backend } from "winning-move";
import { JS_BACKEND, WASM } from "../names/contenders.js";
import type { Sample } from "../results/run.js";
import type { Workload } from "../workloads/workload.js";

/** Identifies a workload to another process, as a function cannot be sent: by name, or as a user solver's module. */
export type WorkloadSpec = string | { url: string; rowCount: number | undefined };

export interface Contender {
  name: string;
  yardstick?: true;
  userSolver?: true;
  /** One call takes so long that it is called only once a round, and gets no extra rounds as a control case. */
  isSlow?: boolean;
  /** A cold contender starts a process or a worker for each sample, and throws if its output is wrong. */
  takeSample?: () => Promise<Sample>;
  /** A warm contender's workload is created in a new process or worker for each round. */
  createWorkload?: () => Workload | Promise<Workload>;
  workload?: WorkloadSpec;
}

export interface Scenario {
  name: string;
  contenders: Contender[];
}

export const BACKENDS = Object.entries({ wasm: WASM, js: JS_BACKEND }) as [backend: Backend, name: string][];

type Factory = NonNullable<Contender["createWorkload"]>;

export const createContender = (name: string, createWorkload: Factory): Contender => ({ name, createWorkload });

export const markAsYardstick = (contender: Contender): Contender => ({ ...contender, yardstick: true });

export const createForBackends = (create: (backend: Backend) => Workload): Contender[] =>
  BACKENDS.map(([backend, name]) => createContender(name, () => create(backend)));

export function createScenario(name: string, ...contenders: (Contender | Contender[])[]): Scenario {
  return { name, contenders: contenders.flat().map((entry) => ({ workload: `${name}: ${entry.name}`, ...entry })) };
}

export function createWorkload(scenarios: Scenario[], spec: WorkloadSpec): ReturnType<Factory> {
  const contender = scenarios.flatMap(({ contenders }) => contenders).find(({ workload }) => workload === spec);
  if (!contender?.createWorkload) throw new Error(`no contender has the workload "${spec}"`);
  return contender.createWorkload();
}
