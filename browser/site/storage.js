// Keeps Python's folder of seasons in the browser's store. Each batch of changes lands whole, or not at all.
import { completed, openDatabase, result } from "./database.js";

/** @typedef {{path: string, data: Uint8Array, time: number}} StoredFile */

const FOLDER = "/seasons";

export class Storage {
  /** @type {Map<string, string>} By path, what tells that a file is still the one that was stored. */
  #stored = new Map();
  #turn = crypto.randomUUID();

  /**
   * @param {any} files Emscripten's file system
   * @param {IDBDatabase} database
   */
  constructor(files, database) {
    this.files = files;
    this.database = database;
  }

  /**
   * From here on, any other tab's changes are refused.
   * @param {any} files
   */
  static async open(files) {
    const storage = new Storage(files, await openDatabase());
    const taking = storage.database.transaction("notes", "readwrite");
    taking.objectStore("notes").put(storage.#turn, "turn");
    await completed(taking); // If the store is full it fails, but the seasons can still be read and copied.
    await storage.#load();
    return storage;
  }

  /** Returns the paths that were written; or nothing if they could not be, with the folder put back as it was. */
  async store() {
    const now = this.#marks();
    const changed = [...now.keys()].filter((path) => now.get(path) !== this.#stored.get(path));
    const gone = [...this.#stored.keys()].filter((path) => !now.has(path));
    if (!changed.length && !gone.length) return [];
    if (await this.#write(changed.map((path) => this.#read(path)), gone).catch(() => false)) {
      this.#stored = now;
      return changed;
    }
    await this.#load();
    return undefined;
  }

  /**
   * @param {string} path
   * @returns {StoredFile}
   */
  #read(path) {
    return { path, data: this.files.readFile(path), time: this.files.stat(path).mtime.getTime() };
  }

  /**
   * @param {StoredFile[]} changed
   * @param {string[]} gone
   */
  async #write(changed, gone) {
    const transaction = this.database.transaction(["files", "notes"], "readwrite", { durability: "strict" });
    const outcome = completed(transaction);
    if ((await result(transaction.objectStore("notes").get("turn"))) !== this.#turn) return false;
    try {
      for (const file of changed) transaction.objectStore("files").put(file, file.path);
      for (const path of gone) transaction.objectStore("files").delete(path);
    } catch {
      transaction.abort();
    }
    return outcome;
  }

  async #load() {
    /** @type {StoredFile[]} */
    const kept = await result(this.database.transaction("files").objectStore("files").getAll());
    this.files.mkdirTree(FOLDER);
    for (const path of this.#marks().keys()) this.files.unlink(path);
    for (const { path, data, time } of kept) {
      this.files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.files.writeFile(path, data, { canOwn: true });
      this.files.utime(path, time, time);
    }
    this.#stored = this.#marks();
  }

  /** @returns {Map<string, string>} */
  #marks(folder = FOLDER, marks = new Map()) {
    for (const name of this.files.readdir(folder).filter((/** @type {string} */ name) => !/^\.\.?$/.test(name))) {
      const { mode, ino, size, mtime } = this.files.stat(`${folder}/${name}`);
      if (this.files.isDir(mode)) this.#marks(`${folder}/${name}`, marks);
      else marks.set(`${folder}/${name}`, `${ino} ${size} ${mtime.getTime()}`);
    }
    return marks;
  }
}
