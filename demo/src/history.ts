// Writes the page's state to the session history, and retries writes that the browser rejects. The page never blocks on
// it.

interface Write {
  url: string;
  state: object;
  isNewEntry: boolean;
}

/**
 * Safari rejects more than 100 writes in 10 s. Past half of that, `replaceState` is throttled, so that `pushState`
 * succeeds.
 */
const WINDOW_MS = 10_000;
const MAX_IMMEDIATE_WRITES = 50;
const DELAY_MS = 500;

let pendingWrites: Write[] = [];
let recentWrites: number[] = [];
let isFlushScheduled = false;

const isWritten = ({ url, state }: Write): boolean =>
  location.href === url && JSON.stringify(history.state) === JSON.stringify(state);

function tryToWrite(write: Write): boolean {
  if (isWritten(write)) return true;
  const before: unknown = history.state;
  try {
    history[write.isNewEntry ? "pushState" : "replaceState"](write.state, "", write.url);
  } catch {
    return false;
  }
  recentWrites.push(performance.now());
  return history.state !== before; // Chromium rejects a write without throwing
}

function flushWrites(): void {
  while (pendingWrites[0] && tryToWrite(pendingWrites[0])) pendingWrites.shift();
  if (pendingWrites.length > 0) scheduleFlush();
}

function scheduleFlush(): void {
  if (isFlushScheduled) return;
  isFlushScheduled = true;
  setTimeout(() => {
    isFlushScheduled = false;
    flushWrites();
  }, DELAY_MS);
}

/** Pushes an entry, or replaces the current one. `url` is absolute. */
export function writeHistory(url: string, state: object, isNewEntry: boolean): void {
  const outdated = isNewEntry ? undefined : pendingWrites.pop();
  pendingWrites.push({ url, state, isNewEntry: outdated?.isNewEntry ?? isNewEntry });
  recentWrites = recentWrites.filter((time) => performance.now() - time < WINDOW_MS);
  if (isNewEntry || recentWrites.length < MAX_IMMEDIATE_WRITES) flushWrites();
  else scheduleFlush();
}

/** Call it after a history traversal, as the pending writes belong to the previous entry. */
export function dropPendingWrites(): void {
  pendingWrites = [];
}
