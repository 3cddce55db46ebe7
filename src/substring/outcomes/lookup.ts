export type Lookup = (n: number) => number;

/**
 * Returns a closure over `table`, so that the engine inlines the table's address and length into the caller as
 * constants.
 */
export function createLookup(table: Int32Array): Lookup {
  return (n) => table[n] as number;
}
