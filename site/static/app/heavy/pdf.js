// PDF, by PDFium. It chooses a page's size as tools/imagefile/pdf.go does, where the figures are explained.

// @ts-expect-error: `make site-decoders` puts it here
import { init } from "./pdfium.js";
import { Failure } from "../engine/failure.js";
import { checkSize, copyPlane } from "./pixels.js";

/** @import { Document } from "./pixels.js" */

const scanShare = 0.05;
const drawnDensity = 200 / 72;
const maxDrawnPixels = 16e6;
const minScanPixels = 250e3;
const maxJPXPixels = 64e6;
const underHalf = 0.499;
const maxFormNesting = 8;
const pagesPerOpening = 16;

// From PDFium's headers.
const imageObject = 3;
const formObject = 5;
const passwordError = 4;
const greyBitmap = 1;
const annotationsWithoutSmoothing = 0x01 | 0x2000;

const pdf = await init({ locateFile: () => new URL("pdfium.wasm", import.meta.url).href });
pdf.PDFiumExt_Init();
const { malloc, free } = pdf.pdfium.wasmExports;
/** The view is replaced whenever the memory grows. */
const heap = () => /** @type {Uint8Array} */ (pdf.pdfium.HEAPU8);
/** Room for a matrix of six floats. */
const scratchBytes = 24;
const scratch = malloc(scratchBytes);

/**
 * @param {Uint8Array} bytes
 * @returns {Document}
 */
export function open(bytes) {
  const size = bytes.length;
  const copy = malloc(size);
  if (!copy) throw new Failure("too-large", "it is too large for the browser");
  heap().set(bytes, copy);
  let file = pdf.FPDF_LoadMemDocument(copy, size, "");
  if (!file) {
    free(copy);
    if (pdf.FPDF_GetLastError() === passwordError) throw new Failure("password", "it needs a password: save a copy without one");
    throw new Error("it is damaged or cut short");
  }
  let drawn = 0;
  return {
    pages: pdf.FPDF_GetPageCount(file),
    page(number) {
      if (++drawn % pagesPerOpening === 0) {
        pdf.FPDF_CloseDocument(file);
        file = pdf.FPDF_LoadMemDocument(copy, size, "");
      }
      const page = pdf.FPDF_LoadPage(file, number - 1);
      if (!page) throw new Error("the page is damaged");
      try {
        return draw(page, sizeInPixels(page));
      } finally {
        pdf.FPDF_ClosePage(page);
      }
    },
    close() {
      pdf.FPDF_CloseDocument(file);
      free(copy);
    },
  };
}

/** @param {number} page */
function sizeInPixels(page) {
  const across = pdf.FPDF_GetPageWidthF(page);
  const down = pdf.FPDF_GetPageHeightF(page);
  const area = across * down;
  const objects = pdf.FPDFPage_CountObjects(page);
  let density = 0;
  for (let i = 0; i < objects; i++) {
    for (const { pixels, covered } of images(pdf.FPDFPage_GetObject(page, i), 1, 0)) {
      if (covered >= scanShare * area) density = Math.max(density, Math.sqrt(pixels / covered));
    }
  }
  if ((density * density * area < minScanPixels && objects !== 1) || density === 0) {
    density = Math.min(drawnDensity, Math.sqrt(maxDrawnPixels / area));
  }
  const size = { width: Math.round(across * density), height: Math.round(down * density) };
  checkSize(size.width, size.height);
  return size;
}

/**
 * @param {number} object
 * @param {number} zoom how much the enclosing forms enlarge areas
 * @param {number} depth
 * @returns {Generator<{ pixels: number, covered: number }>}
 */
function* images(object, zoom, depth) {
  const kind = pdf.FPDFPageObj_GetType(object);
  if ((kind !== imageObject && kind !== formObject) || depth > maxFormNesting || !pdf.FPDFPageObj_GetMatrix(object, scratch)) return;
  const [a, b, c, d] = new Float32Array(heap().buffer, scratch, 4);
  const covered = zoom * Math.abs(a * d - b * c);
  if (kind === formObject) {
    for (let i = 0; i < pdf.FPDFFormObj_CountObjects(object); i++) yield* images(pdf.FPDFFormObj_GetObject(object, i), covered, depth + 1);
    return;
  }
  if (!pdf.FPDFImageObj_GetImagePixelSize(object, scratch, scratch + 4)) throw new Error("an image is damaged");
  const [width, height] = new Uint32Array(heap().buffer, scratch, 2);
  checkSize(width, height);
  const pixels = width * height;
  yield { pixels: pixels > maxJPXPixels && isJPX(object) ? pixels * underHalf ** 2 : pixels, covered };
}

/** @param {number} image */
function isJPX(image) {
  const length = pdf.FPDFImageObj_GetImageFilter(image, pdf.FPDFImageObj_GetImageFilterCount(image) - 1, scratch, scratchBytes);
  return String.fromCharCode(...heap().subarray(scratch, scratch + Math.min(length, scratchBytes))) === "JPXDecode\0";
}

/**
 * @param {number} page
 * @param {{ width: number, height: number }} size
 */
function draw(page, { width, height }) {
  const bitmap = pdf.FPDFBitmap_CreateEx(width, height, greyBitmap, 0, 0);
  if (!bitmap) throw new Failure("too-large", "the page is too large for the browser");
  try {
    pdf.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
    pdf.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, annotationsWithoutSmoothing);
    return copyPlane(heap().subarray(pdf.FPDFBitmap_GetBuffer(bitmap)), pdf.FPDFBitmap_GetStride(bitmap), width, height);
  } finally {
    pdf.FPDFBitmap_Destroy(bitmap);
  }
}
