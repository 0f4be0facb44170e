// A pool of workers. A worker that dies, is cancelled or has grown large is
// ended, which frees its memory, and the next job starts a new one.

import { Failure } from "./failure.js";
import { workerScript } from "./files.js";

/** @import { Job, Reply, Need } from "./messages.js" */

/**
 * @typedef {object} Task
 * @property {Job} job
 * @property {(need: Need) => Promise<unknown>} provide gives the worker what it asks for
 * @property {(reply: Reply) => void} resolve
 * @property {(reason: unknown) => void} reject
 */

/** @typedef {{ worker?: Worker, task?: Task }} Slot */

/** Wasm memory never shrinks, so a worker that one page made this much larger is not kept for the next. */
const retireAt = 250 * 2 ** 20;

export class Pool {
  /** @type {Task[]} */
  #queue = [];
  /** @type {Slot[]} */
  #slots;
  #closed = new AbortController();

  /** @param {number} size */
  constructor(size) {
    this.#slots = Array.from({ length: size }, () => ({}));
  }

  /**
   * @param {Job} job
   * @param {AbortSignal | undefined} signal
   * @param {Task["provide"]} provide
   * @returns {Promise<Reply>}
   */
  async run(job, signal, provide) {
    const script = await workerScript();
    signal?.throwIfAborted();
    this.#closed.signal.throwIfAborted();
    const done = new AbortController();
    return new Promise((resolve, reject) => {
      const task = { job, provide, resolve, reject };
      signal?.addEventListener("abort", () => this.#drop(task, signal.reason, script), { signal: done.signal });
      // Searches are short and finish a page that is already described, so they go first.
      if (job.gallery) this.#queue.unshift(task);
      else this.#queue.push(task);
      this.#dispatch(script);
    }).finally(() => done.abort());
  }

  /** Ends all workers and fails their jobs. */
  close() {
    const reason = new Failure("closed", "ductus was closed");
    this.#closed.abort(reason);
    for (const task of this.#queue.splice(0)) task.reject(reason);
    for (const slot of this.#slots) this.#end(slot, reason);
  }

  /** @param {string} script */
  #dispatch(script) {
    this.#slots.forEach((slot, i) => {
      const next = slot.task ? -1 : this.#queue.findIndex((task) => i === 0 || !task.job.pinned);
      if (next < 0) return;
      [slot.task] = this.#queue.splice(next, 1);
      slot.worker ??= this.#start(slot, script);
      slot.worker.postMessage(slot.task.job);
    });
  }

  /**
   * @param {Slot} slot
   * @param {string} script
   */
  #start(slot, script) {
    const worker = new Worker(script);
    let memory = 0;
    worker.onerror = (event) => {
      event.preventDefault();
      if (slot.worker === worker) this.#end(slot, new Failure("crashed", `the worker stopped: ${event.message}`));
      this.#dispatch(script);
    };
    worker.onmessage = ({ data, ports: [port] }) => {
      if (slot.worker !== worker) return;
      if (data.need) {
        slot.task?.provide(data).then(
          (value) => port.postMessage({ value }),
          (error) => port.postMessage({ error: { code: typeof error.code === "string" ? error.code : error.name, message: error.message } }),
        );
        return;
      }
      if (data.error) slot.task?.reject(new Failure(data.error.code, data.error.message));
      else slot.task?.resolve(data);
      const outgrown = data.memory - memory > retireAt && slot.task?.job.files.length;
      memory = data.memory;
      slot.task = undefined;
      if (outgrown || data.error?.code === "crashed") this.#end(slot);
      this.#dispatch(script);
    };
    return worker;
  }

  /**
   * @param {Task} task
   * @param {unknown} reason
   * @param {string} script
   */
  #drop(task, reason, script) {
    this.#queue = this.#queue.filter((other) => other !== task);
    task.reject(reason);
    const slot = this.#slots.find((slot) => slot.task === task);
    if (slot) this.#end(slot);
    // One signal cancels many tasks: let all leave the queue before it moves.
    setTimeout(() => this.#dispatch(script));
  }

  /**
   * @param {Slot} slot
   * @param {unknown} [reason]
   */
  #end(slot, reason) {
    slot.worker?.terminate();
    slot.task?.reject(reason);
    slot.worker = slot.task = undefined;
  }
}
