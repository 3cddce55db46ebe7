// Contenders are matched by name across runs, so a name that has been saved never changes.

export const WASM = "WASM";
export const JS_BACKEND = "JS backend";
export const TEXTBOOK = "textbook JS";
export const TUNED = "tuned textbook JS";
export const RAMP_SKIP = "ramp-skip JS";
export const TUNED_WASM = "tuned textbook WASM";
export const RAMP_SKIP_WASM = "ramp-skip WASM";
export const TEXTBOOK_GRUNDY = "textbook Grundy JS";
export const SLICING = "string-slicing JS";
export const PLAIN_FILL = "Int32Array.fill";
export const BARE_LOOP = "bare loop";
export const EMPTY_SCRIPT = "empty script";
export const EMPTY_PACKAGE = "empty package";
export const PLAIN_FILE = "plain lines";
export const INT32_BATCH = "Int32Array";
export const INVALID_ROWS = "1% bad rows";
export const NEW_ARRAY = "new Float64Array";

const CONTROL_TABLES = [TEXTBOOK, TUNED, RAMP_SKIP, TUNED_WASM, RAMP_SKIP_WASM, TEXTBOOK_GRUNDY, SLICING];

/** These run none of the package's code, so a change in their times is a change in the machine. */
export const CONTROL_CASES = [...CONTROL_TABLES, PLAIN_FILL, BARE_LOOP, NEW_ARRAY, EMPTY_SCRIPT, EMPTY_PACKAGE];

export const isControlCase = (contender: string): boolean => CONTROL_CASES.includes(contender);

/** Every built-in contender that needs WASM has that word in its own name or in its scenario's. */
export const needsWasm = (scenario: string, contender: string, isUserSolver = false): boolean =>
  !isUserSolver && `${scenario} ${contender}`.includes(WASM);

/** The yardstick for a batch with invalid rows: the same type of array with none. */
export const getCleanName = (arrayType: string): string => `${arrayType}, clean`;
