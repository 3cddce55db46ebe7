import { MAX_LIMIT, TABLE_LIMIT } from "../../assembly/constants.js";

export const HELP: string = `Solves two impartial games. An answer is the winning move, or -1 if there is none.

Usage:
  winning-move substring [N ...]             the smallest winning move from each N (1 to ${MAX_LIMIT})
  winning-move count [MAXADD GOAL NEXT]      how many numbers to say
  winning-move sum BOARD ...                 the board (from 1) and the move that win several games at once;
                                             a BOARD is N (to ${TABLE_LIMIT}) or MAXADD:GOAL:NEXT
  winning-move bench [OPTIONS]               run the benchmark here; bench --help lists its options
  With no numbers, substring and count read one query per row from standard input.

Options:
  --format FORMAT         text (answers only, the default), csv or jsonl
  -h, --help              show this help
  --version               show the version

Options for substring and count:
  --show "NAME,..."       what to write: winningMove or howMany (the default), allWinningMoves (substring),
                          grundy, strongestMove, turnsLeft; the last three take N up to ${TABLE_LIMIT}
  --misere                whoever makes the last move loses

Options for files and standard input:
  --input FILE            read queries from a text, CSV or JSONL file; - is standard input
  --column NAME|NUMBER    the column or key that contains n, by name or 1-based index;
                          for count, a list of three: "MAXADD,GOAL,NEXT"
  --append                write the input back, with the answer as a last column or key
  --as "NAME,..."         with --append: the name of each new column or key
  --on-error ACTION       at an invalid row: stop (the default), or continue with an empty answer
  --separator CHAR        the field separator: a character, tab or space (default: detected)
  --header, --no-header   whether the input has a header (default: detected)

Options for substring:
  --range FIRST..LAST     answer every position from FIRST to LAST
  --losing                with --range: only the losing positions

Options for substring and sum:
  --explain               for one N: every legal move, where it leads, and who wins there;
                          for a sum: each board's Grundy value, and every winning move
  --backend BACKEND       auto (the default), wasm or js

Examples:
  winning-move substring 239 566
  winning-move substring 239 --explain
  winning-move substring --range 1..1000000 --format csv
  winning-move substring --input scores.csv --column start --append
  winning-move substring 23900 --show "grundy,strongestMove,turnsLeft"
  winning-move count 3 21 2 --misere
  winning-move count --input games.csv --column "step,target,start" --format jsonl
  winning-move sum 239 566 3:20:10

Exit status: 0 for success (-1 is an answer), 1 for invalid input or an I/O error, 2 for a usage error,
3 if --on-error continue completed the output but some rows were invalid.
`;
