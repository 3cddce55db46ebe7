export type { PositionColumn } from "./batch/columns.js";
export type { Column } from "./count/batch.js";
export { CountGame, type CountGameOptions } from "./count/game.js";
export { TakeSubstringGame } from "./substring/game.js";
export type { PrepareOptions, TakeSubstringGameOptions } from "./substring/options.js";
export type { Board, CountBoard } from "./sum/boards.js";
export { SumGame, type SumGameOptions, type SumMove } from "./sum/game.js";
export type { IndexedError } from "./validation/errors.js";
export type { Backend } from "./validation/options.js";
