// Decodes for the machine the images that it cannot.

/** The machine refuses larger images, so their pixels are not worth reading. */
const LONGEST_SIDE = 8192;

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Promise<import('../../../../api/index.js').Input>}
 */
export async function decode(bytes) {
  const bitmap = await createImageBitmap(new Blob([bytes])).catch(() => undefined);
  if (!bitmap) return { type: 'cancel' };
  const { width, height } = bitmap;
  const fits = Math.max(width, height) <= LONGEST_SIDE;
  const context = fits ? new OffscreenCanvas(width, height).getContext('2d') : null;
  context?.drawImage(bitmap, 0, 0);
  bitmap.close();
  const pixels = new Uint8Array(
    context?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer(),
  );
  return { type: 'image', width, height, pixels };
}
