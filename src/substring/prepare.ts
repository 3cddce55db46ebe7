import type { PrepareOptions } from "./options.js";
import type { Solver } from "./outcomes/solver.js";

const SLICE_MS = 8;

/** Browsers throttle a hidden page's timers to one per second, and a hidden page has no user input to delay. */
const HIDDEN_SLICE_MS = 250;

/** Bounds a time slice in runtimes whose clock does not advance during computation, such as Cloudflare Workers. */
const MAX_SEGMENTS_PER_MS = 100;

let activeCallCount = 0;
let pendingClear: (() => void) | undefined;

let sliceCount = 0;
let sliceMs = 0;
let sliceDeadline = 0;

/**
 * Yields to the event loop with `setTimeout`, the only method that lets other timers fire in every runtime. Concurrent
 * calls share one time slice, so together they block no longer than a single call.
 */
async function waitForNextSlice(): Promise<void> {
  const initialSliceCount = sliceCount;
  await new Promise((resolve) => setTimeout(resolve, 1));
  if (sliceCount !== initialSliceCount) return;
  sliceCount++;
  sliceMs = globalThis.document?.hidden ? HIDDEN_SLICE_MS : SLICE_MS;
  sliceDeadline = Date.now() + sliceMs;
}

function runSlice(solver: Solver, upTo: number): void {
  for (
    let segmentCount = 0;
    segmentCount < sliceMs * MAX_SEGMENTS_PER_MS && solver.preparedEnd <= upTo;
    segmentCount++
  ) {
    solver.prepareNextSegment(upTo);
    if (Date.now() >= sliceDeadline) break;
  }
}

/**
 * Defers `clear` until no `prepare` call is active. Otherwise frequent clearing could keep `prepare` from finishing.
 */
export function runWhenNotPreparing(clear: () => void): void {
  pendingClear = activeCallCount > 0 ? clear : undefined;
  if (activeCallCount === 0) clear();
}

export async function prepare(solver: Solver, upTo: number, { signal, onProgress }: PrepareOptions): Promise<void> {
  let fraction = 0;
  activeCallCount++;
  try {
    while (fraction < 1) {
      if (solver.preparedEnd <= upTo && !signal?.aborted) await waitForNextSlice();
      if (signal?.aborted) throw signal.reason;
      runSlice(solver, upTo);
      fraction = Math.min(1, solver.preparedEnd / (upTo + 1));
      onProgress?.(fraction);
    }
  } finally {
    activeCallCount--;
    if (pendingClear) runWhenNotPreparing(pendingClear);
  }
}
