// Buffers that batches reuse, because the page faults of a new array cost more than filling it.

/** 8 MB. A batch needs at most four buffers, so the pool holds at most 34 MB. */
export const MAX_POOLED_LENGTH = 2_097_152;
/** 64 kB. Buffers up to this length are held strongly, because `WeakRef.deref` would slow a short batch. */
const MAX_SMALL_LENGTH = 16_384;

const smallBuffers: Int32Array[] = [];
/** Held weakly, so that the garbage collector frees them in a program that has stopped running batches. */
let largeBuffersRef: WeakRef<Int32Array[]> | undefined;

function getPool(length: number): Int32Array[] {
  if (length <= MAX_SMALL_LENGTH) return smallBuffers;
  const largeBuffers = largeBuffersRef?.deref() ?? [];
  // Cloudflare Workers with an older compatibility date have no WeakRef, and so do not reuse large buffers.
  if (globalThis.WeakRef) largeBuffersRef = new WeakRef(largeBuffers);
  return largeBuffers;
}

/** Returns a buffer of at least `length` elements, with arbitrary contents. */
export function acquireBuffer(length: number): Int32Array {
  const buffer = getPool(length).pop();
  return buffer && buffer.length >= length ? buffer : new Int32Array(length);
}

export function releaseBuffer(buffer: Int32Array): void {
  if (buffer.length <= MAX_POOLED_LENGTH) getPool(buffer.length).push(buffer);
}

export function clearBufferPool(): void {
  smallBuffers.length = 0;
  largeBuffersRef = undefined;
}
