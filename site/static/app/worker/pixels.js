// Decodes JPEG and PNG with the browser's own decoders, which are several times
// faster than Go's in wasm, but only where they give true pixels.

/* exported decodeInBrowser */

/**
 * @typedef {object} Pixels
 * @property {number} width
 * @property {number} height
 * @property {number} orientation the EXIF orientation that is still to be applied
 * @property {Uint8Array<ArrayBuffer>} grey
 */

/**
 * @param {Blob} file
 * @param {"JPEG" | "PNG"} format
 * @param {number} orientation as the file's EXIF data gives it
 * @returns {Promise<Pixels | undefined>} nothing if Go must decode the file
 */
async function decodeInBrowser(file, format, orientation) {
  if (format === "JPEG" && "ImageDecoder" in self) {
    const decoder = new ImageDecoder({ data: await file.arrayBuffer(), type: "image/jpeg", colorSpaceConversion: "none" });
    const { image, complete } = await decoder.decode().finally(() => decoder.close());
    try {
      if (!complete) return undefined;
      if (image.format?.startsWith("I4")) return await lumaPlane(image, orientation);
      if (orientation <= 1 && (await canvasIsTrue())) return throughCanvas(image, image.displayWidth, image.displayHeight);
    } finally {
      image.close();
    }
  }
  // Browsers agree on a JPEG's orientation, but not on a PNG's.
  if ((format === "PNG" && orientation > 1) || !(await canvasIsTrue())) return undefined;
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" });
  try {
    return throughCanvas(bitmap, bitmap.width, bitmap.height);
  } finally {
    bitmap.close();
  }
}

/**
 * A colour JPEG stores the grey page as its first plane.
 * @param {VideoFrame} frame
 * @param {number} orientation
 * @returns {Promise<Pixels>}
 */
async function lumaPlane(frame, orientation) {
  const { width, height } = /** @type {DOMRectReadOnly} */ (frame.visibleRect);
  const planes = new Uint8Array(frame.allocationSize());
  await frame.copyTo(planes);
  return { width, height, orientation, grey: planes.subarray(0, width * height) };
}

/**
 * Reads an image back a strip at a time, on white paper.
 * @param {CanvasImageSource} image
 * @param {number} width
 * @param {number} height
 * @returns {Pixels}
 */
function throughCanvas(image, width, height) {
  const grey = new Uint8Array(width * height);
  const rows = Math.min(height, Math.ceil(2 ** 20 / width));
  const context = whiteCanvas(width, rows);
  for (let top = 0; top < height; top += rows) {
    context.fillRect(0, 0, width, rows);
    context.drawImage(image, 0, -top);
    const { data } = context.getImageData(0, 0, width, Math.min(rows, height - top));
    // A canvas that is too wide for the browser reads as transparent.
    if (data[3] !== 255) throw new Error("the canvas is too large");
    for (let from = 0, to = top * width; from < data.length; from += 4, to++) {
      grey[to] = (19595 * data[from] + 38470 * data[from + 1] + 7471 * data[from + 2] + 32768) >> 16;
    }
  }
  return { width, height, orientation: 1, grey };
}

/**
 * @param {number} width
 * @param {number} height
 */
function whiteCanvas(width, height) {
  const canvas = new OffscreenCanvas(width, height);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  context.fillStyle = "white";
  return context;
}

/** @type {Promise<boolean> | undefined} */
let canvasVerdict;

/** Privacy browsers add noise to what a canvas gives back. A known pattern shows whether this one does. */
function canvasIsTrue() {
  return (canvasVerdict ??= (async () => {
    const side = 128;
    const pattern = new Uint8ClampedArray(4 * side * side).map((_, i) => (i % 4 === 3 ? 255 : (i * 37 + (i >> 9)) % 256));
    const context = whiteCanvas(side, side);
    context.drawImage(await createImageBitmap(new ImageData(pattern, side)), 0, 0);
    return context.getImageData(0, 0, side, side).data.every((value, i) => value === pattern[i]);
  })());
}
