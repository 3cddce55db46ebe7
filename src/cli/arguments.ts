// Validates the command line, and returns it as a typed command.

import type { Backend } from "../index.js";
import { type FileSource, parseFileSource } from "./file-source.js";
import { type Flag, type Flags, parseChoice, parseFlags, rejectFlags } from "./flags.js";
import { getInputFlagHint, quoteText, UsageError } from "./runtime/errors.js";
import { FORMATS, type Format } from "./write/formats.js";

/** `numbers` are unparsed, because an invalid one is an InputError, not a UsageError. A range has two. */
interface ArgumentSource<Kind> {
  kind: Kind;
  numbers: string[];
}

/** The library methods that --show accepts. The first is the default. */
const SUBSTRING_METHODS = ["winningMove", "allWinningMoves", "grundy", "strongestMove", "turnsLeft"] as const;
const COUNT_METHODS = ["howMany", "grundy", "strongestMove", "turnsLeft"] as const;

export interface SubstringCommand {
  name: "substring";
  source: FileSource | ArgumentSource<"arguments" | "explain" | "range" | "losing">;
  format: Format;
  backend: Backend | "auto";
  show: (typeof SUBSTRING_METHODS)[number][];
  misere: boolean;
}

export interface CountCommand {
  name: "count";
  source: FileSource | ArgumentSource<"arguments">;
  format: Format;
  show: (typeof COUNT_METHODS)[number][];
  misere: boolean;
}

export interface SumCommand {
  name: "sum";
  boards: string[];
  shouldExplain: boolean;
  format: Format;
  backend: Backend | "auto";
}

const FILE_FLAGS: readonly Flag[] = ["column", "separator", "header", "no-header", "append", "as", "on-error"];
const SUBSTRING_FLAGS: readonly Flag[] = ["range", "losing", "explain", "backend"];
const NON_SUM_FLAGS: readonly Flag[] = [...FILE_FLAGS, "input", "range", "losing", "show"];
const CONFLICTING_FLAGS: readonly (readonly [Flag, Flag])[] = [
  ["header", "no-header"],
  ["append", "format"],
  ["show", "losing"],
  ["show", "explain"],
];
const MISERE_CONFLICT_REASON =
  "cannot be used with grundy or sum, because Grundy values are defined only for normal play";

function parseQuerySource(flags: Flags, numbers: string[], fieldCount: number, show: string[]): CountCommand["source"] {
  return numbers.length > 0 ? { kind: "arguments", numbers } : parseFileSource(flags, fieldCount, show);
}

function parseSubstringSource(flags: Flags, numbers: string[], show: string[]): SubstringCommand["source"] {
  if ("losing" in flags && !flags.range) throw new UsageError("--losing needs --range");
  if ("explain" in flags) {
    if (numbers.length !== 1) throw new UsageError("--explain needs exactly one position");
    return { kind: "explain", numbers };
  }
  if (!flags.range) return parseQuerySource(flags, numbers, 1, show);
  const [first, last, extra] = flags.range.split("..");
  if (!first || !last || last.startsWith(".") || extra !== undefined) {
    throw new UsageError(`--range must be FIRST..LAST, such as 1..1000, not ${quoteText(flags.range)}`);
  }
  return { kind: "losing" in flags ? "losing" : "range", numbers: [first, last] };
}

function parseShow<Name extends string>(flags: Flags, methods: readonly [Name, ...Name[]]): Name[] {
  const names = (flags.show ?? methods[0]).split(",").map((name) => parseChoice("--show", name.trim(), methods));
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) throw new UsageError(`--show names ${repeated} twice`);
  if (names.includes("grundy" as Name)) rejectFlags(flags, ["misere"], MISERE_CONFLICT_REASON);
  return names;
}

function checkFlagConflicts(flags: Flags, numbers: string[]): void {
  const sources = [numbers.length > 0 && "numbers", flags.range && "--range", flags.input && "--input"].filter(Boolean);
  if (sources.length > 1) throw new UsageError(`${sources.join(" and ")} cannot be used together`);
  if (numbers.length > 0 || flags.range) rejectFlags(flags, FILE_FLAGS, "is for queries from a file or standard input");
  for (const [flag, otherFlag] of CONFLICTING_FLAGS)
    if (otherFlag in flags) rejectFlags(flags, [flag], `and --${otherFlag} cannot be used together`);
  if ((flags.format ?? "text") !== "text") rejectFlags(flags, ["explain"], "supports only --format text");
}

export function readCommand(args: string[]): SubstringCommand | CountCommand | SumCommand | "help" | "version" {
  const { flags, positionals } = parseFlags(args);
  if ("help" in flags) return "help";
  if ("version" in flags) return "version";
  const [subcommand, ...numbers] = positionals;
  if (subcommand === undefined) throw new UsageError("name a game: substring, count or sum");
  const name = parseChoice("the game", subcommand, ["substring", "count", "sum"]);
  if (name === "count") rejectFlags(flags, SUBSTRING_FLAGS, "is for substring, not count");
  if (name === "sum") rejectFlags(flags, NON_SUM_FLAGS, "is not for sum, which takes its boards as arguments");
  checkFlagConflicts(flags, numbers);
  const format = parseChoice("--format", flags.format ?? "text", FORMATS);
  const backend = parseChoice("--backend", flags.backend ?? "auto", ["auto", "wasm", "js"]);
  const misere = "misere" in flags;
  if (name === "substring") {
    const show = parseShow(flags, SUBSTRING_METHODS);
    return { name, source: parseSubstringSource(flags, numbers, show), format, backend, show, misere };
  }
  if (name === "sum") {
    rejectFlags(flags, ["misere"], MISERE_CONFLICT_REASON);
    if (numbers.length === 0) throw new UsageError("sum needs boards, such as 239 or 3:20:10");
    return { name, boards: numbers, shouldExplain: "explain" in flags, format, backend };
  }
  if (numbers.length !== 0 && numbers.length !== 3) {
    throw new UsageError(
      `count takes three numbers, maxAdd, goal and next, but was given ${numbers.length}${getInputFlagHint(numbers[0] as string)}`,
    );
  }
  const show = parseShow(flags, COUNT_METHODS);
  return { name, source: parseQuerySource(flags, numbers, 3, show), format, show, misere };
}
