// HEIC, by libheif, which applies the file's rotation and mirroring itself.

// @ts-expect-error: `make site-decoders` puts it here
import startLibheif from "./libheif.js";
import { checkSize, copyPlane } from "./pixels.js";

/** @import { Document } from "./pixels.js" */

const heif = await startLibheif();

/**
 * @param {Uint8Array} bytes
 * @returns {Document}
 */
export function open(bytes) {
  const decoder = new heif.HeifDecoder();
  /** @type {any[]} */
  const images = decoder.decode(bytes);
  const close = () => {
    for (const image of images) image.free();
    heif.heif_context_free(decoder.decoder);
  };
  if (images.length === 0) {
    close();
    throw new Error("it is damaged or cut short");
  }
  return { pages: 1, page: () => luma(images.find((image) => heif.heif_image_handle_is_primary_image(image.handle)) ?? images[0]), close };
}

/** @param {any} image */
async function luma(image) {
  checkSize(image.get_width(), image.get_height());
  const decoded = await heif.heif_js_decode_image2(image.handle, heif.heif_colorspace.heif_colorspace_YCbCr, heif.heif_chroma.heif_chroma_420);
  if (!decoded || decoded.code) throw new Error("it is damaged or cut short");
  try {
    const plane = decoded.channels.find((/** @type {any} */ channel) => channel.id === heif.heif_channel.heif_channel_Y);
    return copyPlane(plane.data, plane.stride, plane.width, plane.height);
  } finally {
    heif.heif_image_release(decoded.image);
  }
}
