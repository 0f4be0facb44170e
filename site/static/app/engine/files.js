// Downloads the site's own files, each checked against its hash.

import { release } from "../release.js";
import { Failure } from "./failure.js";

export const root = new URL("../../", import.meta.url);

/** A function of one SIMD instruction, which a browser without wasm SIMD refuses. */
const simdProbe = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
export const hasSIMD = WebAssembly.validate(new Uint8Array(simdProbe));

/**
 * @param {string} name a file of the release, such as "models/hand.safetensors", or any address as the page would read it
 * @returns {Promise<Blob>}
 */
export async function download(name) {
  const file = Object.hasOwn(release.files, name) ? release.files[name] : undefined;
  const request = file ? fetch(new URL(file.url, root), { integrity: file.integrity }) : fetch(name);
  const response = await request.catch(() => undefined);
  if (!response?.ok) throw new Failure("download", `${name} could not be downloaded, or arrived damaged`);
  return response.blob();
}

/**
 * Remembers each promise, but not one that fails: the network may come back.
 * @template T
 * @param {(name: string) => Promise<T>} load
 */
function once(load) {
  /** @type {Map<string, Promise<T>>} */
  const promises = new Map();
  return (/** @type {string} */ name) => {
    const promise = promises.get(name) ?? load(name);
    promises.set(name, promise);
    promise.catch(() => promises.delete(name));
    return promise;
  };
}

export const downloadOnce = once(download);

/** Compiles from bytes, since a bare host may not know the MIME type that streaming needs. */
const compileOnce = once(async (name) => WebAssembly.compile(await (await download(name)).arrayBuffer()));

/**
 * @param {string} name "main" or "full"
 * @param {boolean} simd
 */
export const compiled = (name, simd) => compileOnce(`app/${name}${simd ? "" : "-plain"}.wasm`);

/**
 * The workers' script as a blob: address. A worker started from a blob inherits
 * the page's content security policy; one started from a file does not.
 */
export const workerScript = () => joinOnce("app/wasm_exec.js app/worker/pixels.js app/worker/jobs.js");

const joinOnce = once(async (names) =>
  URL.createObjectURL(new Blob(await Promise.all(names.split(" ").map(download)), { type: "text/javascript" })));
