/**
 * Not all browsers have `toBase64` yet.
 * @param {ArrayBuffer | Uint8Array} bytes
 * @returns {Promise<string>}
 */
export function base64Of(bytes) {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([/** @type {BlobPart} */ (bytes)]));
  return new Promise(
    (resolve) => (reader.onload = () => resolve(`${reader.result}`.split(',')[1] ?? '')),
  );
}

/** Base64 in the form that may stand in an address. @param {string} base64 */
export const urlSafe = (base64) =>
  base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
