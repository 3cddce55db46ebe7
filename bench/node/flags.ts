// The flags that `winning-move bench` and a clone's `npm run bench` share.

import { parseArgs } from "node:util";
import { DEFAULT_ROUNDS } from "../results/estimate.js";
import { type RunOptions, UsageError } from "../scenarios/choose.js";

const FLAGS = {
  filter: { type: "string" },
  against: { type: "string", multiple: true },
  rounds: { type: "string" },
  json: { type: "string" },
  from: { type: "string" },
  compare: { type: "string" },
  "max-slowdown": { type: "string" },
  quick: { type: "boolean" },
  chart: { type: "string" },
  browser: { type: "boolean" },
  stores: { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

export const FLAGS_HELP = `  --filter TEXT           run the scenarios whose names contain TEXT, such as "table", instead of the core set; "" runs all
  --against FILE          add your own solver: a module that exports table(out) or winningMove(n); may be repeated
  --rounds N              take N rounds of each scenario
  --json FILE             save the results
  --from FILE             report the results in FILE, and measure nothing
  --compare FILE          show what changed, beyond the noise, since the results in FILE
  --max-slowdown FACTOR   with --compare: fail if a contender is over FACTOR times as slow: with status 3 if it
                          surely is, and with 1 if its median is, or if the runs cannot be judged
  --quick                 one short round, only to see that it works`;

type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>["values"];
type NumberFlag = "rounds" | "max-slowdown";

export type Settings = Omit<Flags, keyof RunOptions> &
  RunOptions & { against: string[]; maxSlowdown: number | undefined };

const MEASURING_FLAGS = ["against", "rounds", "json", "quick"] as const;

function parseNumber(flags: Flags, name: NumberFlag, pattern: RegExp, expected: string): number | undefined {
  const text = flags[name];
  if (text === undefined) return undefined;
  if (pattern.test(text) && Number(text) >= 1) return Number(text);
  throw new UsageError(`--${name} must be ${expected}, not "${text}"`);
}

export function readSettings(args: string[]): Settings {
  const { values: flags, tokens } = parseArgs({ args, options: FLAGS, tokens: true });
  const names = tokens.flatMap((token) => (token.kind === "option" && token.value !== undefined ? token.name : []));
  const repeated = names.find((name, index) => name !== "against" && names.indexOf(name) < index);
  if (repeated) throw new UsageError(`--${repeated} is given twice`);
  const { quick = false, against = [], from, compare } = flags;
  const rounds = parseNumber(flags, "rounds", /^\d+$/, "a positive integer");
  const maxSlowdown = parseNumber(flags, "max-slowdown", /^\d+(\.\d+)?$/, "a factor from 1 up, such as 1.5");
  if (maxSlowdown !== undefined && compare === undefined) throw new UsageError("--max-slowdown needs --compare FILE");
  if (maxSlowdown !== undefined && (quick || (rounds ?? DEFAULT_ROUNDS) < DEFAULT_ROUNDS)) {
    throw new UsageError(`--max-slowdown needs ${DEFAULT_ROUNDS} rounds to judge: drop --quick, or raise --rounds`);
  }
  const conflict = from !== undefined && MEASURING_FLAGS.find((name) => flags[name] !== undefined);
  if (conflict) throw new UsageError(`--from measures nothing, so it takes no --${conflict}`);
  return { ...flags, quick, rounds, against, maxSlowdown };
}
