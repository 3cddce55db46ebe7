type Base64Decoder = { fromBase64?(base64: string): Uint8Array<ArrayBuffer> };

/** `Uint8Array.fromBase64` saves 0.7 ms of a cold start, but it is newer than ES2022, so some runtimes lack it. */
export function decodeBase64(base64: string): Uint8Array<ArrayBuffer> {
  return (
    (Uint8Array as Base64Decoder).fromBase64?.(base64) ?? Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))
  );
}
