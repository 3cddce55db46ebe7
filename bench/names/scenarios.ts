// Scenarios are matched by name across runs, so a name that has been saved never changes.

export const formatCount = (count: number): string => count.toLocaleString("en-US");

export const getTableName = (last: number): string => `table to ${formatCount(last)}`;
export const FIRST_TABLE = "first table";
export const getColdStartName = (n: number): string => `cold start, n = ${formatCount(n)}`;
export const getReachName = (n: number): string => `reach ${formatCount(n)}`;
export const getCallsName = (game: string, count: number): string => `${game}, ${formatCount(count)} single calls`;
export const getBatchName = (game: string, rowCount: number): string => `${game} batch of ${formatCount(rowCount)}`;
export const getCommandName = (lineCount: number): string => `command, ${formatCount(lineCount)} lines`;
export const getInputsName = (backend: string): string => `batch of 1,000,000 by input, ${backend}`;
export const COUNT_INPUTS = "count batch of 1,000,000 by input";
export const NULL_COLUMNS = "column of 1,000,000 with 1% nulls";

/** What a run takes without --filter. The loops of single calls are left out, as they vary by up to 4× between processes. */
export const CORE_SCENARIOS = [
  getTableName(1e6),
  FIRST_TABLE,
  getColdStartName(999_999),
  getReachName(1e9),
  getBatchName("substring", 1e6),
  getBatchName("count", 1e6),
  getCommandName(1e6),
];

export const SINGLE_CALLS = [1000, 1e6];
export const BATCH_SIZES = [10, 1000, 1e6];
