import { hasSignature, viewOf } from './bytes.js';

function isWholePng(bytes: Uint8Array, view: DataView): boolean {
  if (!hasSignature(bytes, '\0\0\0\rIHDR', 8)) return false;
  let hasPixels = false;
  let at = 8;
  while (at + 12 <= bytes.length) {
    if (hasSignature(bytes, 'IEND', at + 4)) return hasPixels;
    hasPixels ||= hasSignature(bytes, 'IDAT', at + 4);
    at += 12 + view.getUint32(at);
  }
  return hasPixels && at === bytes.length;
}

/** Whether the segments run unbroken up to the first scan. */
function isWholeJpeg(bytes: Uint8Array, view: DataView): boolean {
  for (let at = 2; at + 4 <= bytes.length; ) {
    const isMarker = bytes[at] === 0xff && bytes[at + 1] !== 0xff;
    if (isMarker && bytes[at + 1] === 0xda) return true;
    at += isMarker ? 2 + view.getUint16(at + 2) : 1;
  }
  return false;
}

/** The MIME type by the bytes alone. Undefined for a format that glTF cannot hold, or an image that is cut short. */
export function imageTypeOf(bytes: Uint8Array): string | undefined {
  if (bytes.length < 20) return undefined;
  const view = viewOf(bytes);
  if (hasSignature(bytes, '\x89PNG\r\n\x1a\n') && isWholePng(bytes, view)) return 'image/png';
  if (hasSignature(bytes, '\xff\xd8\xff') && isWholeJpeg(bytes, view)) return 'image/jpeg';
  const isRiff = hasSignature(bytes, 'RIFF') && view.getUint32(4, true) + 8 <= bytes.length;
  if (isRiff && hasSignature(bytes, 'WEBPVP8', 8)) return 'image/webp';
  if (hasSignature(bytes, '\xabKTX 20\xbb')) return 'image/ktx2';
  return hasSignature(bytes, 'ftypavif', 4) ? 'image/avif' : undefined;
}
