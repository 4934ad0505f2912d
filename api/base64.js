/**
 * Not all browsers have `Uint8Array.fromBase64` yet.
 * @param {string} base64
 */
export function streamOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  // A Blob's bytes would go by way of another process.
  return /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ (new Response(bytes).body);
}
