// Times single stages and kernels on the page's own thread.

const npm = "/built/node_modules";

const script = (src) => new Promise((onload, onerror) => {
  document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
});

const kept = new Map();
const once = (key, make) => kept.get(key) ?? kept.set(key, make()).get(key);

/** Starts the program of tools/bench/inwasm, built as "simd" or "plain". */
const ours = (build) => once(build, async () => {
  await once("go", () => script("/built/wasm_exec.js"));
  const go = new globalThis.Go();
  go.run((await WebAssembly.instantiateStreaming(fetch(`/built/${build}.wasm`), go.importObject)).instance);
  return globalThis.inwasm;
});

export async function stages(build, address) {
  return (await ours(build)).stages(new Uint8Array(await (await fetch(address)).arrayBuffer()));
}

/** Each peer gives a function that does a job once. The sizes are those of tools/bench/inwasm. */
const peers = {
  ductus: async (job) => (await ours("simd")).kernel(job),

  async onnxruntime(job) {
    const ort = await import(`${npm}/onnxruntime-web/dist/ort.wasm.min.mjs`);
    ort.env.wasm.numThreads = 1;
    const session = await ort.InferenceSession.create(`/scratch/${job}.onnx`);
    const { shape } = session.inputMetadata[0];
    const x = new ort.Tensor(Float32Array.from({ length: shape.reduce((a, b) => a * b) }, Math.random), shape);
    return () => session.run({ x });
  },

  async opencv(job) {
    await once("opencv", async () => {
      await script(`${npm}/@techstark/opencv-js/dist/opencv.js`);
      while (!globalThis.cv.Mat) await new Promise((resume) => setTimeout(resume, 20));
    });
    const { cv } = globalThis;
    const [page, out] = [new cv.Mat(2000, 2000, cv.CV_8UC1), new cv.Mat()];
    page.data.set(Uint8Array.from(page.data, () => 256 * Math.random()));
    const bell = cv.matFromArray(25, 1, cv.CV_32F, Array.from({ length: 25 }, (_, i) => Math.exp(-((i - 12) ** 2) / 32) / 10));
    return {
      // In this build it is over twice as fast as GaussianBlur, for the same filter.
      blur: () => cv.sepFilter2D(page, out, -1, bell, bell),
      // INTER_AREA is OpenCV's way to shrink without aliasing, as ours does.
      resize: () => cv.resize(page, out, new cv.Size(1200, 1200), 0, 0, cv.INTER_AREA),
      bilateral: () => cv.bilateralFilter(page, out, 5, 25, 2),
    }[job];
  },
};

/** Gives the seconds of the quickest of some runs. */
export async function kernel(peer, job) {
  const run = await once(`${peer} ${job}`, () => peers[peer](job));
  const times = [];
  while (times.length < 8) {
    const start = performance.now();
    await run();
    times.push((performance.now() - start) / 1000);
    // The browser swaps in optimised wasm between tasks.
    await new Promise((resume) => setTimeout(resume));
  }
  return Math.min(...times);
}
