// Keeps one whole release for offline use. `ductus site` puts the list of files,
// `release`, above this line. A new release waits until the user accepts it or
// closes the site, so a page never meets the files of two.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const cacheName = `ductus ${scope} ${release.version}`;

/** The page registers sw.js?plain if its browser needs the build without SIMD. */
const plain = location.search === "?plain";

/** Each address that is kept, with its hash. Many hosts redirect index.html to its folder. */
const kept = new Map(
  Object.entries(release.files)
    .filter(([name]) => !name.endsWith(".wasm") || name.endsWith("-plain.wasm") === plain)
    .map(([name, file]) => [name === "index.html" ? scope : new URL(file.url, scope).href, file.integrity]),
);

/**
 * Downloads a file, which must match its hash: an error page is never kept as a model.
 * @param {string} url
 */
async function keep(url) {
  const integrity = kept.get(url);
  const response = await fetch(url, { integrity, cache: "force-cache" })
    .catch(() => fetch(url, { integrity, cache: "reload" }));
  // A response that came through a redirect may not answer a navigation; its copy may.
  const copy = new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
  await (await caches.open(cacheName)).put(url, copy.clone());
  return copy;
}

const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(`ductus ${scope} `));

/** @param {string} url */
const decoderName = (url) => url.slice(scope.length).split("/heavy/")[1];

worker.addEventListener("install", (event) => {
  event.waitUntil((async () => {
    // The large decoders are kept once they have been used, and then in each later release too.
    const earlier = await Promise.all((await ourCaches()).map(async (name) => (await caches.open(name)).keys()));
    const used = new Set(earlier.flat().map(({ url }) => decoderName(url)));
    await Promise.all([...kept.keys()].filter((url) => !decoderName(url) || used.has(decoderName(url))).map(keep));
  })());
});

worker.addEventListener("activate", (event) => {
  event.waitUntil((async () => {
    for (const name of await ourCaches()) {
      if (name !== cacheName) await caches.delete(name);
    }
    await worker.clients.claim();
  })());
});

worker.addEventListener("message", () => worker.skipWaiting());

worker.addEventListener("fetch", (event) => {
  const address = new URL(event.request.url);
  address.hash = "";
  if (event.request.mode === "navigate") address.search = "";
  const url = address.href === `${scope}index.html` ? scope : address.href;
  if (event.request.method === "GET" && kept.has(url)) {
    event.respondWith(caches.match(url, { cacheName }).then((response) => response ?? keep(url)));
  }
});
