import { MAX_ADD, MAX_GOAL, MAX_LIMIT, TABLE_LIMIT } from "../../../assembly/constants.js";

/** One number in a query. */
export interface QueryField {
  /** Its name in messages and in the output. */
  name: string;
  /** The column names that select it, in lower case and without punctuation. */
  headers: readonly string[];
  max: number;
  /** Explains the upper limit in error messages. */
  maxReason?: string;
  /** If set, its value must not exceed the previous field's value plus this offset. */
  maxOffsetFromPrevious?: 0 | 1;
}

/** Returns the field's maximum, given the value of the `previous` field. */
export function getFieldLimit({ max, maxOffsetFromPrevious }: QueryField, previous: number): number {
  return maxOffsetFromPrevious === undefined ? max : Math.min(max, previous + maxOffsetFromPrevious);
}

export const POSITION: QueryField = { name: "n", headers: ["n", "position", "number"], max: MAX_LIMIT };

export const SMALL_POSITION: QueryField = {
  ...POSITION,
  max: TABLE_LIMIT,
  maxReason: "the limit of Grundy values and strongest play",
};

const ADD: QueryField = { name: "maxAdd", headers: ["maxadd"], max: MAX_ADD };
const GOAL: QueryField = { name: "goal", headers: ["goal"], max: MAX_GOAL };
const NEXT: QueryField = { name: "next", headers: ["next"], max: MAX_GOAL };

export const COUNT_FIELDS: readonly QueryField[] = [
  ADD,
  GOAL,
  { ...NEXT, maxOffsetFromPrevious: 0, maxReason: "the goal" },
];

/** A board in a sum may be a finished game, where `next` is `goal + 1`. */
export const COUNT_BOARD_FIELDS: readonly QueryField[] = [
  ADD,
  GOAL,
  { ...NEXT, maxOffsetFromPrevious: 1, maxReason: "one past the goal" },
];
