// The known pages. Their labels and samples are at hand; their pictures stay in the store.

import { Failure } from "./failure.js";
import { BrowserStore, MemoryStore } from "./store.js";

/** @import { Entry, PageRecord } from "./messages.js" */

const byName = new Intl.Collator(undefined, { numeric: true });
let revisions = 0;

/** It sends a "change" event after each change, whether made here or in another tab. */
export class Gallery extends EventTarget {
  /** @type {Map<string, Entry>} */
  entries = new Map();
  /** Names this state of this gallery, so that a worker knows when its index is out of date. */
  revision = ++revisions;
  #store;
  #channel;

  /**
   * @param {BrowserStore | MemoryStore} store
   * @param {BroadcastChannel} [channel]
   */
  constructor(store = new MemoryStore(), channel = undefined) {
    super();
    this.#store = store;
    this.#channel = channel;
    channel?.addEventListener("message", ({ data }) => this.#reread(data));
  }

  /**
   * Opens the gallery of this name in the browser's storage.
   * @param {string} name
   */
  static async open(name) {
    const gallery = new Gallery(await BrowserStore.open(`ductus ${name}`), new BroadcastChannel(`ductus ${name}`));
    await gallery.#reread();
    return gallery;
  }

  /** @param {string[]} [ids] all, if left out */
  async #reread(ids) {
    const found = await this.#store.entries(ids);
    const before = new Map((ids ?? [...this.entries.keys()]).map((id) => [id, this.entries.get(id)]));
    for (const id of before.keys()) this.entries.delete(id);
    for (const entry of found) this.entries.set(entry.id, entry);
    // A note or an export changes nothing that a search depends on.
    const same = (/** @type {Entry} */ entry, old = before.get(entry.id)) =>
      old?.writer === entry.writer && old.described === entry.described && old.model === entry.model;
    if (found.length !== before.size || !found.every((entry) => same(entry))) this.revision = ++revisions;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string[]} [ids] */
  async #changed(ids) {
    this.#channel?.postMessage(ids);
    await this.#reread(ids);
  }

  /** The entries in the order in which they were added. */
  inOrder() {
    return [...this.entries.values()].sort((a, b) => a.added - b.added || (a.id < b.id ? -1 : 1));
  }

  /** The labels as JSON, by writer. */
  listing() {
    const sorted = this.inOrder().sort((a, b) => (a.writer === b.writer ? 0 : byName.compare(a.writer, b.writer) || (a.writer < b.writer ? -1 : 1)));
    return JSON.stringify(sorted.map(({ id, writer, name, number, note, hash, exported }) => ({ id, writer, name, number, note, hash, unexported: !exported })));
  }

  /** @param {string} id */
  async record(id) {
    const record = await this.#store.record(id);
    if (!record) throw new Failure("gone", "the page is no longer in the gallery");
    return record;
  }

  /**
   * Adds the pages that are not there yet, all or none.
   * @param {PageRecord[]} records
   * @returns {Promise<(Entry | undefined)[]>} for each, the entry that was there already
   */
  async add(records) {
    const ids = records.map((record) => record.id);
    /** @type {(Entry | undefined)[]} */
    const known = [];
    await this.#store.write(ids, (old, i) => {
      known[i] = old;
      return old ? undefined : records[i];
    });
    await this.#changed(ids);
    return known;
  }

  /**
   * Sets fields of the pages that are still there.
   * @param {string[]} ids
   * @param {Partial<PageRecord>} fields
   */
  async amend(ids, fields) {
    await this.#store.write(ids, (old) => old && { ...old, exported: false, ...fields });
    await this.#changed(ids);
  }

  /**
   * Gives a page the pictures and the sample of another record of it.
   * @param {PageRecord} record
   */
  replace({ id, model, sample, described, thumbnail, ink }) {
    return this.amend([id], { model, sample, described, thumbnail, ink });
  }

  /**
   * Keeps the sample that another model made of a page's ink. Other tabs are not told, as they may use another model.
   * @param {Entry} entry
   * @param {Pick<Entry, "model" | "sample">} fields
   */
  async redescribe(entry, fields) {
    // The sample can be made again, so a full disk need not stop the search.
    await this.#store.write([entry.id], (old) => (old?.described === entry.described ? { ...old, ...fields } : undefined)).catch(() => {});
    const current = this.entries.get(entry.id);
    if (current?.described === entry.described) this.entries.set(entry.id, { ...current, ...fields });
    this.revision = ++revisions;
  }

  /**
   * Notes that these are in a file, unless they have changed since.
   * @param {Omit<Entry, "sample">[]} saved
   */
  async markExported(saved) {
    const ids = saved.map((entry) => entry.id);
    await this.#store.write(ids, (old, i) => {
      const unchanged = old?.writer === saved[i].writer && old.note === saved[i].note && old.described === saved[i].described;
      return unchanged && !old.exported ? { ...old, exported: true } : undefined;
    });
    await this.#changed(ids);
  }

  /**
   * @param {string[]} ids
   * @returns {Promise<PageRecord[]>} what add takes to undo it
   */
  async remove(ids) {
    const records = await this.#store.remove(ids);
    await this.#changed(ids);
    return records;
  }

  async clear() {
    await this.#store.clear();
    await this.#changed();
  }
}
