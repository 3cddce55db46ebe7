// On a busy machine a long call is always preempted and a short one seldom is, so a wall clock distorts their ratio.

export interface Clock {
  /** A "working" clock stops while the thread is runnable but has no core. Sleeping and waiting still count. */
  name: "working" | "wall";
  now(): number;
}

export const WALL_CLOCK: Clock = { name: "wall", now: () => performance.now() };

/** `getQueuedMs` returns the time that the thread has spent in the run queue so far. */
export function createWorkingClock(getQueuedMs: () => number): Clock {
  const now = (): number => {
    const [queuedMs, wallMs] = [getQueuedMs(), performance.now()];
    // The thread may have been preempted between those two readings.
    return getQueuedMs() === queuedMs ? wallMs - queuedMs : now();
  };
  return { name: "working", now };
}

/** Returns the clock's smallest step. Browsers round their clocks, some to a millisecond. */
export function measureResolution({ now }: Clock): number {
  let resolutionMs = Infinity;
  for (let stepCount = 0, last = now(); stepCount < 5;) {
    const time = now();
    if (time !== last) [resolutionMs, last, stepCount] = [Math.min(resolutionMs, time - last), time, stepCount + 1];
  }
  return resolutionMs;
}

/** Reads `clock` in a loop, and returns the fraction of the time that it advanced in jumps, which only preemption causes. */
export function measurePreemptedFraction(clock: Clock, durationMs: number): number {
  const [maxStepMs, start] = [Math.max(0.5, 2.5 * measureResolution(clock)), clock.now()];
  let [last, preemptedMs] = [start, 0];
  while (last - start < durationMs) {
    const stepMs = clock.now() - last;
    if (stepMs > maxStepMs) preemptedMs += stepMs;
    last += stepMs;
  }
  return preemptedMs / (last - start);
}
