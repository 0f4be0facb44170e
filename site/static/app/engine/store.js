// Where a gallery's records are kept: in the browser's storage, or only in memory.
// Every change is one transaction, so a crash or a full disk leaves the old state whole.

/** @import { Entry, PageRecord } from "./messages.js" */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const settled = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

export class BrowserStore {
  #database;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
  }

  /** @param {string} name */
  static async open(name) {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
      // The pictures lie apart, so that listing and renaming never touch them.
      request.result.createObjectStore("entries", { keyPath: "id" });
      request.result.createObjectStore("pictures");
    };
    const database = await settled(request);
    database.onversionchange = () => database.close();
    return new BrowserStore(database);
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(entries: IDBObjectStore, pictures: IDBObjectStore) => Promise<T>} work
   */
  async #transact(mode, work) {
    const transaction = this.#database.transaction(["entries", "pictures"], mode, { durability: "strict" });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore("entries"), transaction.objectStore("pictures"));
    // Half of a change is not committed. If the transaction failed first, it is over already.
    working.catch(() => transaction.error ?? transaction.abort());
    await committed.catch(async (reason) => Promise.reject(reason ?? (await working)));
    return working;
  }

  /**
   * @param {string[]} [ids] all, if left out
   * @returns {Promise<Entry[]>} those that exist
   */
  entries(ids) {
    return this.#transact("readonly", async (entries) => {
      if (ids) return (await Promise.all(ids.map((id) => settled(entries.get(id))))).filter(Boolean);
      // In helpings, so that a large gallery never holds up the page.
      /** @type {Entry[]} */
      const all = [];
      for (;;) {
        const some = await settled(entries.getAll(IDBKeyRange.lowerBound(all.at(-1)?.id ?? "", true), 200));
        if (!some.length) return all;
        all.push(...some);
      }
    });
  }

  /**
   * @param {string} id
   * @returns {Promise<PageRecord | undefined>}
   */
  record(id) {
    return this.#transact("readonly", (entries, pictures) => whole(entries, pictures, id));
  }

  /**
   * Changes records, each as it is at that moment, whatever another tab has done.
   * @param {string[]} ids
   * @param {(old: Entry | undefined, i: number) => Entry | PageRecord | undefined} change gives nothing to leave one as it is
   */
  async write(ids, change) {
    await this.#transact("readwrite", async (entries, pictures) => {
      for (const [i, id] of ids.entries()) {
        const changed = change(await settled(entries.get(id)), i);
        if (!changed) continue;
        const { thumbnail, ink, ...entry } = /** @type {PageRecord} */ (changed);
        entries.put(entry);
        if (ink) pictures.put({ thumbnail, ink }, id);
      }
    });
  }

  /**
   * @param {string[]} ids
   * @returns {Promise<PageRecord[]>} what was removed
   */
  remove(ids) {
    return this.#transact("readwrite", async (entries, pictures) => {
      const records = await Promise.all(ids.map((id) => whole(entries, pictures, id)));
      for (const id of ids) {
        entries.delete(id);
        pictures.delete(id);
      }
      return records.filter((record) => record !== undefined);
    });
  }

  async clear() {
    await this.#transact("readwrite", async (entries, pictures) => [entries.clear(), pictures.clear()]);
  }
}

/**
 * @param {IDBObjectStore} entries
 * @param {IDBObjectStore} pictures
 * @param {string} id
 * @returns {Promise<PageRecord | undefined>}
 */
async function whole(entries, pictures, id) {
  const [entry, images] = await Promise.all([settled(entries.get(id)), settled(pictures.get(id))]);
  return entry && { ...entry, ...images };
}

/** The same calls as a BrowserStore. */
export class MemoryStore {
  /** @type {Map<string, PageRecord>} */
  #records = new Map();

  /** @param {string[]} [ids] */
  async entries(ids = [...this.#records.keys()]) {
    return ids.flatMap((id) => this.#records.get(id) ?? []);
  }

  /** @param {string} id */
  async record(id) {
    return this.#records.get(id);
  }

  /** @type {BrowserStore["write"]} */
  async write(ids, change) {
    for (const [i, id] of ids.entries()) {
      const changed = change(this.#records.get(id), i);
      if (changed) this.#records.set(id, /** @type {PageRecord} */ (changed));
    }
  }

  /** @param {string[]} ids */
  async remove(ids) {
    const records = await this.entries(ids);
    for (const id of ids) this.#records.delete(id);
    return records;
  }

  async clear() {
    this.#records.clear();
  }
}
