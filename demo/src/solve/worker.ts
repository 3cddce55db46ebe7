// Analyses large positions. It lives as long as the page, so that what it has solved is kept.

import { TakeSubstringGame } from "winning-move";
import { type Analysis, analysePosition, MAX_POSITION } from "./analysis.js";

/** Each request cancels the previous one. A request without `n` only cancels. */
export interface Request {
  id: number;
  n?: number;
  misere?: boolean;
}

export type Reply = { id: number } & ({ fraction: number } | { analysis: Analysis } | { error: string });

let current = new AbortController();

self.onmessage = async ({ data: { id, n, misere = false } }: MessageEvent<Request>): Promise<void> => {
  current.abort();
  if (n === undefined) return;
  current = new AbortController();
  const postReply = (message: Reply): void => postMessage(message);
  try {
    const game = new TakeSubstringGame({ limit: MAX_POSITION, misere });
    await game.prepare({ upTo: n, signal: current.signal, onProgress: (fraction) => postReply({ id, fraction }) });
    postReply({ id, analysis: analysePosition(game, n) });
  } catch (error) {
    postReply({ id, error: (error as Error).message });
  }
};
