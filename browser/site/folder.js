// Where the browser allows it, the open season is also kept as a real file in a folder that the user chose.
import { nameOf } from "./app/static/download.js";
import { completed, openDatabase, result } from "./database.js";
import { notify } from "./messages.js";

/** @typedef {{handle: FileSystemDirectoryHandle, agreed: Record<string, string>}} Folder By name, a digest of each file when it was last the same in both places. */

let last = Promise.resolve();

/** Bring the folder and the season into line. */
export function catchUp() {
  withFolder(exchange);
}

/** @param {FileSystemDirectoryHandle} handle */
export async function choose(handle) {
  await remember({ handle, agreed: {} });
  notify(`The open season is now kept in "${handle.name}" too.`, { OK() {} });
  catchUp();
}

/**
 * One job at a time, and none unless a folder has been chosen.
 * @param {(folder: Folder) => Promise<void>} job
 */
function withFolder(job) {
  const run = async () => {
    const database = await openDatabase();
    /** @type {Folder | undefined} */
    const folder = await result(database.transaction("notes").objectStore("notes").get("folder")).finally(() => database.close());
    if (!folder) return;
    const allow = () => /** @type {any} */ (folder.handle).requestPermission({ mode: "readwrite" }).then(catchUp);
    await job(folder).then(
      () => remember(folder),
      (error) => notify(`The folder "${folder.handle.name}" is not up to date (${error.message}).`, { "Try again": allow, "Stop using it": forget }),
    );
  };
  last = last.then(run).catch(console.error);
}

const forget = () => remember(undefined);

/** @param {Folder | undefined} folder */
async function remember(folder) {
  const database = await openDatabase();
  const transaction = database.transaction("notes", "readwrite");
  transaction.objectStore("notes").put(folder, "folder");
  await completed(transaction).finally(() => database.close());
}

/**
 * Whichever of the two has changed goes to the other. If both have, the user is asked.
 * @param {Folder} folder
 */
async function exchange(folder) {
  const response = await fetch("app/downloads/workbook");
  const [name, season] = [nameOf(response), await response.blob()];
  if (!name) return;
  const file = await fileIn(folder.handle, name);
  const [ours, theirs, agreed] = [await digest(season), file && (await digest(file)), folder.agreed[name]];
  if (ours === theirs) {
    folder.agreed[name] = ours;
  } else if (!file || theirs === agreed) {
    const writer = await (await folder.handle.getFileHandle(name, { create: true })).createWritable();
    await writer.write(season);
    await writer.close();
    folder.agreed[name] = ours;
    await fetch("app/copies/saved", { method: "POST" });
  } else if (ours === agreed) {
    await bringIn(folder, file);
  } else {
    const why = `${name} in "${folder.handle.name}" is not as this browser left it, so it has not been written over.`;
    notify(why, { "Bring it in": () => withFolder((now) => bringIn(now, file)), "Stop using the folder": forget });
  }
}

/**
 * As any copy is brought back.
 * @param {Folder} folder
 * @param {File} file
 */
async function bringIn(folder, file) {
  const body = new FormData();
  body.set("file", file);
  if (!(await fetch("app/copies", { method: "POST", body })).ok) throw new Error(`${file.name} cannot be read`);
  folder.agreed[file.name] = await digest(file);
}

/**
 * @param {FileSystemDirectoryHandle} handle
 * @param {string} name
 */
async function fileIn(handle, name) {
  const found = await handle.getFileHandle(name).catch((error) => (error.name === "NotFoundError" ? undefined : Promise.reject(error)));
  return found?.getFile();
}

/** @param {Blob} file */
async function digest(file) {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer())).join();
}
