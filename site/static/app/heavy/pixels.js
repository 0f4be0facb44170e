// What the decoders give back, within the limits of core/scan/limits.go.

import { Failure } from "../engine/failure.js";

/** @typedef {{ width: number, height: number, grey: Uint8Array<ArrayBuffer> }} Pixels */
/** @typedef {{ pages: number, page(number: number): Pixels | Promise<Pixels>, close(): void }} Document */

const maxPixels = 250e6;
const maxSide = 65535;

/**
 * @param {number} width
 * @param {number} height
 */
export function checkSize(width, height) {
  if (!(width >= 1 && height >= 1)) throw new Error("the page has no pixels");
  if (width > maxSide || height > maxSide || width * height > maxPixels) {
    throw new Failure("too-large", `too large: the page has ${width} × ${height} pixels, and the limits are ${maxPixels / 1e6} megapixels and ${maxSide} pixels a side`);
  }
}

/**
 * Copies a plane out of a decoder's memory.
 * @param {Uint8Array | Uint16Array} plane
 * @param {number} stride
 * @param {number} width
 * @param {number} height
 * @returns {Pixels}
 */
export function copyPlane(plane, stride, width, height) {
  const grey = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) grey.set(plane.subarray(y * stride, y * stride + width), y * width);
  return { width, height, grey };
}
