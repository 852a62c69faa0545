// Where the browser allows it, the open season is also kept as a real file in a folder that the user chose.
import { openDatabase, result } from "./database.js";
import { notify } from "./messages.js";

/** @typedef {{handle: FileSystemDirectoryHandle, written: Record<string, number>}} Folder When each file was last as we left it. */

/** @type {Folder | undefined} */
let folder;
let work = Promise.resolve();

/** @param {Worker} python */
export async function followFolder(python) {
  const notes = async (/** @type {IDBTransactionMode} */ mode) => (await openDatabase()).transaction("notes", mode).objectStore("notes");
  const catchUp = () => {
    work = work.then(async () => {
      if (!folder) return;
      await exchange(folder).catch((error) => notify(`The folder "${folder?.handle.name}" is not up to date (${error.message})`, "Try again", allow));
      (await notes("readwrite")).put(folder, "folder");
    });
  };
  const allow = async () => {
    await /** @type {any} */ (folder)?.handle.requestPermission({ mode: "readwrite" });
    catchUp();
  };
  python.addEventListener("message", ({ data }) => data.written && catchUp());
  addEventListener("folder-chosen", (event) => {
    folder = { handle: /** @type {CustomEvent} */ (event).detail, written: {} };
    notify(`Seasons are now kept in "${folder.handle.name}" too.`, "OK");
    catchUp();
  });
  addEventListener("came-back", catchUp);
  folder = await result((await notes("readonly")).get("folder"));
  catchUp();
}

/**
 * A file that was changed in the folder is brought in, as any copy is, and is never written over first.
 * @param {Folder} kept
 */
async function exchange({ handle, written }) {
  const ours = await fetch("app/downloads/workbook");
  const name = decodeURIComponent(ours.headers.get("content-disposition")?.split("''")[1] ?? "");
  if (!name) return;
  const [data, file] = [new Uint8Array(await ours.arrayBuffer()), await fileIn(handle, name)];
  if (file && isSame(new Uint8Array(await file.arrayBuffer()), data)) {
    written[name] = file.lastModified;
  } else if (file && !(name in written)) {
    throw new Error(`it has another ${name}, which was left alone`);
  } else if (file && file.lastModified !== written[name]) {
    await bringIn(file);
    written[name] = file.lastModified;
  } else {
    const writer = await (await handle.getFileHandle(name, { create: true })).createWritable();
    await writer.write(data);
    await writer.close();
    written[name] = (await fileIn(handle, name))?.lastModified ?? 0;
    await fetch("app/copies/saved", { method: "POST" });
  }
}

/** @param {File} file */
async function bringIn(file) {
  const body = new FormData();
  body.set("file", file);
  if (!(await fetch("app/copies", { method: "POST", body })).ok) throw new Error(`${file.name} cannot be read`);
}

/**
 * @param {FileSystemDirectoryHandle} handle
 * @param {string} name
 */
async function fileIn(handle, name) {
  const found = await handle.getFileHandle(name).catch((error) => (error.name === "NotFoundError" ? undefined : Promise.reject(error)));
  return found?.getFile();
}

/**
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
function isSame(one, other) {
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}
