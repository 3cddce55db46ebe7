import { TakeSubstringGame } from "winning-move";

const game = new TakeSubstringGame();
postMessage({ backend: game.backend, table: game.table() });
