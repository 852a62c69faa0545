// Keeps Python's folder of seasons in the browser's store. Each batch of changes lands whole, or not at all.
import { completed, openDatabase, result } from "./database.js";

/** @typedef {{path: string, data: Uint8Array, time: number}} StoredFile */

const FOLDER = "/seasons";

export class Storage {
  /** @type {Map<string, StoredFile>} The folder as it was last stored, to go back to. */
  #stored = new Map();
  /** @type {Map<string, string>} By path, what tells that a file is still the one that was stored. */
  #marks = new Map();
  /** The store says whose turn it is, and only that tab may write. */
  #turn = crypto.randomUUID();
  /** @type {string | undefined} Whose it was when this tab opened the store. */
  #turnBefore;
  isFull = false;

  /**
   * @param {any} files Emscripten's file system
   * @param {IDBDatabase} database
   */
  constructor(files, database) {
    this.files = files;
    this.database = database;
  }

  /** @param {any} files */
  static async open(files) {
    const storage = new Storage(files, await openDatabase());
    const read = (/** @type {string} */ name) => storage.database.transaction(name).objectStore(name);
    storage.#turnBefore = await result(read("notes").get("turn"));
    storage.isFull = !(await storage.#write([], []));
    storage.#stored = new Map((await result(read("files").getAll())).map((file) => [file.path, file]));
    storage.#goBack();
    return storage;
  }

  /** Returns the paths that were written; or nothing if they could not be, with the folder put back as it was. */
  async store() {
    const now = this.#marksNow();
    const changed = [...now.keys()].filter((path) => now.get(path) !== this.#marks.get(path)).map((path) => this.#read(path));
    const gone = [...this.#marks.keys()].filter((path) => !now.has(path));
    if (!changed.length && !gone.length) return [];
    const again = async () => {
      this.database = await openDatabase(); // A browser may drop the connection, or erase the store.
      return this.#write(changed, gone);
    };
    if (!(await this.#write(changed, gone).catch(again).catch(() => false))) return this.#goBack();
    for (const file of changed) this.#stored.set(file.path, file);
    for (const path of gone) this.#stored.delete(path);
    this.#marks = now;
    return changed.map((file) => file.path);
  }

  /**
   * @param {StoredFile[]} changed
   * @param {string[]} gone
   */
  async #write(changed, gone) {
    const transaction = this.database.transaction(["files", "notes"], "readwrite", { durability: "strict" });
    const [outcome, files, notes] = [completed(transaction), transaction.objectStore("files"), transaction.objectStore("notes")];
    const turn = await result(notes.get("turn"));
    if (![this.#turn, this.#turnBefore, undefined].includes(turn)) return false;
    try {
      notes.put(this.#turn, "turn");
      const erased = turn ? [] : this.#stored.values();
      for (const file of [...erased, ...changed]) files.put(file, file.path);
      for (const path of gone) files.delete(path);
    } catch {
      transaction.abort();
    }
    return outcome;
  }

  /** @param {string} path */
  #read(path) {
    return { path, data: this.files.readFile(path), time: this.files.stat(path).mtime.getTime() };
  }

  #goBack() {
    this.files.mkdirTree(FOLDER);
    for (const path of this.#marksNow().keys()) this.files.unlink(path);
    for (const { path, data, time } of this.#stored.values()) {
      this.files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.files.writeFile(path, data);
      this.files.utime(path, time, time);
    }
    this.#marks = this.#marksNow();
    return undefined;
  }

  /** @returns {Map<string, string>} */
  #marksNow(folder = FOLDER, marks = new Map()) {
    for (const name of this.files.readdir(folder).filter((/** @type {string} */ name) => !/^\.\.?$/.test(name))) {
      const { mode, ino, size, mtime } = this.files.stat(`${folder}/${name}`);
      if (this.files.isDir(mode)) this.#marksNow(`${folder}/${name}`, marks);
      else marks.set(`${folder}/${name}`, `${ino} ${size} ${mtime.getTime()}`);
    }
    return marks;
  }
}
