// Which of the rows above would be the header, if the data started at a given row.

import { startsWithIndex } from "./alignment.js";
import type { Split } from "./candidate.js";
import type { ColumnSelection, Header } from "./dialect.js";
import { hasSelectedNames } from "./names.js";
import { listPlainRows, type PreambleLine } from "./preamble-line.js";
import { NO_SEPARATOR } from "./separators.js";

export interface HeaderCandidate extends Header {
  row: PreambleLine;
  /** Whether it holds every selected name. */
  hasSelectedNames: boolean;
  /** How many runs of dashes underline it: 2 for `id n / -- -`, and 0 if it has no underline. */
  dashRunCount: number;
}

type HeaderContext = Omit<Split, "header">;

function createHeader(row: PreambleLine, fields: string[], selection: ColumnSelection): HeaderCandidate {
  return { row, fields, hasSelectedNames: hasSelectedNames(fields, selection), dashRunCount: 0 };
}

function parseUnderlinedHeader(row: PreambleLine, underline: PreambleLine, context: HeaderContext): HeaderCandidate {
  const { separator, selection } = context;
  const runs = underline.getExtents();
  const underlined = { underline, dashRunCount: runs.length };
  if (separator !== " ") return { ...createHeader(row, row.getFields(separator), selection), ...underlined };
  // Between spaces, the runs give the extent of each name, so a name may hold spaces.
  const fields = runs.map((run) => row.decoded.slice(...run).trim());
  return { ...createHeader(row, fields, selection), ...underlined, extents: runs };
}

function parsePlainHeader(row: PreambleLine, { separator, selection }: HeaderContext): HeaderCandidate {
  const extents = separator === " " && row.isPadded ? row.getExtents() : undefined;
  return { ...createHeader(row, row.getFields(separator), selection), extents };
}

/** The `#` is part of a name in `# of stones,table`, but not in numpy's `# n,score`. */
function parseCommentHeader(row: PreambleLine, { separator, selection }: HeaderContext): HeaderCandidate {
  // numpy may write `# n score` above data that has commas.
  const ownSeparator = separator === NO_SEPARATOR || row.text.includes(separator) ? separator : " ";
  const withoutHash = createHeader(row, row.getFieldsAfterHash(ownSeparator), selection);
  const withHash = createHeader(row, row.getFields(separator), selection);
  const isCommentedOut = separator === " " || (withoutHash.hasSelectedNames && !withHash.hasSelectedNames);
  return isCommentedOut ? { ...withoutHash, isCommentedOut } : withHash;
}

function findNearestHeader(context: HeaderContext): HeaderCandidate | undefined {
  const { above, selection, fields } = context;
  const [secondLast, last] = above.slice(-2);
  if (secondLast && last?.isUnderline) return parseUnderlinedHeader(secondLast, last, context);

  const nearestRow = listPlainRows(above).at(-1);
  const nearest = nearestRow && parsePlainHeader(nearestRow, context);
  if (nearest?.hasSelectedNames) return nearest;

  // `# id,n / My games / 1,239`: only a comment has the selected names.
  const comments = above
    .filter(({ isComment }) => isComment)
    .map((row) => parseCommentHeader(row, context))
    .filter((comment) => comment.fields.length === fields.length);
  const namedComment = comments.filter(({ hasSelectedNames }) => hasSelectedNames).at(-1);
  if (namedComment) return namedComment;
  if (nearest) return nearest;

  // Any comment is as wide as one column, so there it takes `--header`.
  return fields.length > 1 || selection.hasHeader ? comments.at(-1) : undefined;
}

function prependUnnamedColumn(header: HeaderCandidate): HeaderCandidate {
  return { ...header, fields: ["", ...header.fields], extents: header.extents && [[0, 0], ...header.extents] };
}

/** R's `write.table` writes no name above its row names, and --append preserves that. */
export const isOneFieldShort = (header: PreambleLine, row: PreambleLine, separator: string): boolean =>
  !header.isComment && header.getFields(separator).length === row.getFields(separator).length - 1;

/** Whether the first field of `row` may be a row name: `"n" "x" / "Ann" 239 5`, or `n<tab>x / 1<tab>239<tab>5`. */
export function mayHaveRowName(header: PreambleLine, row: PreambleLine, context: HeaderContext): boolean {
  const { separator, selection } = context;
  if (!isOneFieldShort(header, row, separator)) return false;
  const startsWithOne = separator === "\t" && row.text.startsWith("1\t");
  // R quotes its header and its rows' names alike.
  if (header.text.startsWith('"')) return row.text.startsWith('"') || startsWithOne;
  // `Results / 1<tab>239`: any preamble line is one field short of two columns. It takes `--header` to make it a name.
  const names = header.getFields(separator);
  const mayBePreamble = names.length === 1 && !hasSelectedNames(names, selection);
  return startsWithOne && (!mayBePreamble || selection.hasHeader === true);
}

/** Returns the header for data that starts at `first`. R's row names and pandas' index get an empty column name. */
export function findHeader(context: HeaderContext): HeaderCandidate | undefined {
  const { first: row, separator, selection } = context;
  if (selection.hasHeader === false) return undefined;
  const header = findNearestHeader(context);
  if (!header || header.dashRunCount > 0) return header;
  if (separator === " " && startsWithIndex(row.decoded, header.row.decoded)) return prependUnnamedColumn(header);
  // `"n","x" / "1",239,` may only end in a trailing comma. That moves a named column, but not a numbered one.
  const mayOnlyTrail = row.text.endsWith(separator) && !selection.columns;
  const hasRowNames = !mayOnlyTrail && mayHaveRowName(header.row, row, context);
  return hasRowNames ? { ...prependUnnamedColumn(header), hasRowNames } : header;
}
