// Runs Ductus and its peers in the browser, from an image's bytes to the answer.

const npm = "/built/node_modules";

const load = async (address) => {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.blob();
};

/** The largest wasm memory that any worker of Ductus has told of. */
let wasmBytes = 0;
globalThis.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => (wasmBytes = Math.max(wasmBytes, data.memory ?? 0)));
  }
};
export const workerMemory = () => wasmBytes;

/** Each runner starts a recogniser, and gives the function that answers for one image. */
const runners = {
  async ductus({ call, gallery, workers = 1, simd, lexicon }) {
    const { open } = await import("/site/ductus.js");
    const ductus = await open({ workers, simd, gallery: gallery && (await load(gallery)) });
    const options = { lexicon: lexicon && (await load(lexicon)) };
    // A few bytes after its end make an image a new one, which no gallery has.
    const another = (image) => new Blob([image, crypto.randomUUID()]);
    const answer = {
      enroll: (image) => ductus.enroll("A", another(image)),
      compare: (image) => ductus.compare(image, another(image)),
      group: (image) => ductus.group([image, another(image)]),
    }[call] ?? ((image) => ductus[call](image, options));
    return { answer, close: ductus.close };
  },

  async tesseract({ language, layout }) {
    const { default: tesseract } = await import(`${npm}/tesseract.js/dist/tesseract.esm.min.js`);
    const worker = await tesseract.createWorker(language, tesseract.OEM.LSTM_ONLY, {
      workerPath: `${npm}/tesseract.js/dist/worker.min.js`,
      corePath: `${npm}/tesseract.js-core`,
      langPath: `${npm}/@tesseract.js-data/${language}/4.0.0_best_int`,
    });
    await worker.setParameters({ tessedit_pageseg_mode: layout ? tesseract.PSM.AUTO : tesseract.PSM.SINGLE_WORD });
    // Asked for the layout and no text, it skips recognition.
    const output = { text: !layout, layoutBlocks: Boolean(layout) };
    return { answer: (image) => worker.recognize(image, {}, output), close: () => worker.terminate() };
  },

  decoder: () => ({ answer: async (image) => (await createImageBitmap(image)).close() }),
};

/** Answers for all images, with as many under way as there are workers. */
const answerAll = (runner, images, workers = 1) => {
  const queue = images.values();
  return Promise.all(Array.from({ length: workers }, async () => {
    for (const image of queue) await runner.answer(image);
  }));
};

const started = new Map();

/** The work that was last prepared, which the caller times. */
export let round;

/** Fetches the images and readies `round`. A runner starts on its first call, and is warmed up. */
export async function prepare(name, options, addresses) {
  const images = await Promise.all(addresses.map(load));
  const key = JSON.stringify([name, options]);
  if (!started.has(key)) {
    started.set(key, await runners[name](options));
    await answerAll(started.get(key), images.slice(0, 4), options?.workers);
  }
  round = () => answerAll(started.get(key), images, options?.workers);
}

/** Readies a `round` that starts a runner, and ends it after one answer. */
export async function prepareCold(name, options, [address]) {
  const image = await load(address);
  round = async () => {
    const runner = await runners[name](options);
    await runner.answer(image);
    await runner.close();
  };
}
