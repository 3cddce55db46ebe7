// Tables as people keep them: with titles, missing values, decimal commas, and separators inside their text.

import { fc } from "../support/checks";

const BAD_VALUES = ["", "", "NULL", "NA", "n/a", "-", "TBD", "23x", "#N/A", "unknown"];

/** The other columns, by their names. */
const OTHER_CELLS = {
  // pandas leaves its index with no name.
  "": ["0", "1", "2"],
  id: ["1", "2", "17", "2019"],
  name: ["Ann", "Bo", "Smith, J", "Ann Lee", "# 2 retry", ""],
  score: ["1,5", "2,25", "145.28", "30", ""],
  cost: ["$1,239", "$40", "NA"],
  note: ["ok", "red;blue", "a|b", "Main St, 45", 'say "no"', "12 High St", ""],
};

const TITLES = [[], [], [], ["Results"], ["2024 results", ""], ["# by Ann"], ["My games", "Exported in May"]];

const upTo = (max) => fc.integer({ min: 1, max });

const GAMES = {
  substring: { namings: [["n"], ["start"]], query: fc.tuple(fc.oneof(upTo(999), upTo(1e7))) },
  count: {
    namings: [
      ["maxAdd", "goal", "next"],
      ["step", "target", "at"],
    ],
    query: fc.tuple(upTo(9), upTo(999), upTo(999)).map(([add, goal, next]) => [add, goal, Math.min(goal, next)]),
  },
};

/** Text is quoted where it must be, or everywhere, as R does. */
function cellOf(text, separator, quotesText) {
  // Between spaces an empty cell could not be seen.
  const needsQuotes = text.includes(separator) || text.includes('"') || (separator === " " && text === "");
  return needsQuotes || (quotesText && !/^[\d.]*$/.test(text)) ? `"${text.replaceAll('"', '""')}"` : text;
}

function write({ game, names, order, rows, separator, title, hasHeader, hasRowNames, quotesText, isNumbered, flags }) {
  const withRowNames = hasRowNames && hasHeader && !order.includes("") && (quotesText || separator === "\t");
  const lineOf = (cells) => cells.map((cell) => cellOf(cell, separator, quotesText)).join(separator);
  const lines = rows.map(({ query, bad, dice }, row) => {
    const cells = order.map((name, column) => {
      const field = names.indexOf(name);
      if (field < 0) return OTHER_CELLS[name][dice[column] % OTHER_CELLS[name].length];
      return bad !== null && field === dice[0] % names.length ? bad : String(query[field]);
    });
    const rowName = quotesText ? `"${row + 1}"` : row + 1;
    return { cells, text: (withRowNames ? rowName + separator : "") + lineOf(cells) };
  });
  const numbers = names.map((name) => order.indexOf(name) + (withRowNames ? 2 : 1));
  const hasDefaultNames = names === GAMES[game].namings[0];
  const byName = hasDefaultNames ? undefined : names;
  // --no-header also says that there is no title.
  const hasTitle = title.some((line) => !line.startsWith("# "));
  const truths = {
    separator: order.length > 1 || withRowNames ? separator : undefined,
    hasHeader: hasHeader || (hasTitle ? undefined : false),
  };
  return {
    file: `${[...title, ...(hasHeader ? [lineOf(order)] : []), ...lines.map(({ text }) => text)].join("\n")}\n`,
    cells: lines.map(({ cells }) => cells),
    queries: rows.map(({ query, bad }) => (bad !== null ? null : game === "count" ? query : query[0])),
    options: {
      game,
      column: isNumbered || !hasHeader ? numbers : byName,
      ...Object.fromEntries(flags.map((flag) => [flag, truths[flag]])),
    },
    hasHeader,
    order,
  };
}

/** Leaves out the rows that nothing tells from a blank row, a comment, a header or data. The manual names them. */
function isTellable({ file, cells, order, hasHeader, options }) {
  const hasEmptyRow = cells.some((row) => row.every((cell) => cell === ""));
  const hasCommentLike = cells.some((row) => row[0].startsWith("# ") && row.includes("unknown"));
  const isNumber = (cell) => /^(?!2019$)[\d.,]+$/.test(cell);
  // A header of one name, unless it is `n`, could as well be a title.
  const hasSureHeader = hasHeader && (order.filter(Boolean).length > 1 || order.includes("n"));
  const startsWithWords = !hasSureHeader && cells[0].includes("unknown") && !cells[0].some(isNumber);
  const titleIsQuery = file.startsWith("2024 results") && String(options.column) === "1";
  return !hasEmptyRow && !hasCommentLike && !startsWithWords && !titleIsQuery;
}

/** Each is a file, the queries in it with null for a bad row, and options for `read` that are true of it. */
export function irregularTables(game) {
  const { namings, query } = GAMES[game];
  const row = fc.record({
    query,
    bad: fc.oneof(
      { arbitrary: fc.constant(null), weight: 5 },
      { arbitrary: fc.constantFrom(...BAD_VALUES), weight: 1 },
    ),
    dice: fc.array(fc.nat(), { minLength: 8, maxLength: 8 }),
  });
  return fc
    .tuple(fc.constantFrom(...namings), fc.subarray(Object.keys(OTHER_CELLS), { maxLength: 4 }))
    .chain(([names, others]) =>
      fc.record({
        game: fc.constant(game),
        names: fc.constant(names),
        order: fc.shuffledSubarray([...names, ...others], { minLength: names.length + others.length }),
        rows: fc.array(row, { minLength: 2, maxLength: 4 }),
        separator: fc.constantFrom(",", ";", "\t", "|", " "),
        title: fc.constantFrom(...TITLES),
        hasHeader: fc.constantFrom(true, true, false),
        hasRowNames: fc.constantFrom(true, false, false, false),
        quotesText: fc.constantFrom(true, false, false),
        isNumbered: fc.boolean(),
        flags: fc.subarray(["separator", "hasHeader"]),
      }),
    )
    .map(write)
    .filter(isTellable);
}
