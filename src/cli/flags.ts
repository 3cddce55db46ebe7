// Splits the command line into flags and positional arguments.

import { parseArgs } from "node:util";
import { quoteText, UsageError } from "./runtime/errors.js";

const OPTIONS = {
  input: { type: "string" },
  range: { type: "string" },
  column: { type: "string" },
  format: { type: "string" },
  backend: { type: "string" },
  show: { type: "string" },
  misere: { type: "boolean" },
  separator: { type: "string" },
  "on-error": { type: "string" },
  header: { type: "boolean" },
  "no-header": { type: "boolean" },
  as: { type: "string" },
  append: { type: "boolean" },
  losing: { type: "boolean" },
  explain: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
} as const;

export type Flag = keyof typeof OPTIONS;
export type Flags = Partial<Record<Flag, string>>;

/** A prefix that stops parseArgs from reading a negative number as a flag. No real argument can contain NUL. */
const ESCAPE_PREFIX = "\0";

export function parseFlags(args: string[]): { flags: Flags; positionals: string[] } {
  const escapedArgs = args.map((arg) => (/^-[\d.]/.test(arg) ? ESCAPE_PREFIX + arg : arg));
  const { tokens } = parseArgs({ args: escapedArgs, options: OPTIONS, strict: false, tokens: true });
  const flags: Flags = {};
  const positionals: string[] = [];
  for (const token of tokens) {
    if (token.kind === "positional") positionals.push(token.value.replace(ESCAPE_PREFIX, ""));
    if (token.kind !== "option") continue;
    if (!Object.hasOwn(OPTIONS, token.name)) throw new UsageError(`unknown option ${quoteText(token.rawName)}`);
    const name = token.name as Flag;
    if (OPTIONS[name].type === "boolean") {
      if (token.value !== undefined) throw new UsageError(`--${name} takes no value`);
    } else {
      const isNextFlag = !token.inlineValue && token.value?.startsWith("--");
      if (!token.value || isNextFlag) throw new UsageError(`--${name} needs a value`);
      if (name in flags) throw new UsageError(`--${name} is given twice`);
    }
    flags[name] = token.value?.replace(ESCAPE_PREFIX, "") ?? "";
  }
  return { flags, positionals };
}

export function parseChoice<Value extends string>(name: string, value: string, allowed: readonly Value[]): Value {
  if (allowed.includes(value as Value)) return value as Value;
  throw new UsageError(
    `${name} must be ${allowed.slice(0, -1).join(", ")} or ${allowed.at(-1)}, not ${quoteText(value)}`,
  );
}

export function rejectFlags(flags: Flags, rejected: readonly Flag[], reason: string): void {
  const foundFlag = rejected.find((flag) => flag in flags);
  if (foundFlag) throw new UsageError(`--${foundFlag} ${reason}`);
}
