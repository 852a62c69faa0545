// The browser's lasting store. Sites under one address share it, so it is named for this one's folder.

/** @returns {Promise<IDBDatabase>} */
export function openDatabase() {
  const opening = indexedDB.open(`cardsheet ${new URL(".", import.meta.url).pathname}`);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("files");
    opening.result.createObjectStore("notes");
  };
  return result(opening);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function result(request) {
  return new Promise((done, fail) => Object.assign(request, { onsuccess: () => done(request.result), onerror: () => fail(request.error) }));
}

/**
 * Whether all of it was stored. If not, none of it was.
 * @param {IDBTransaction} transaction
 * @returns {Promise<boolean>}
 */
export function completed(transaction) {
  return new Promise((done) => Object.assign(transaction, { oncomplete: () => done(true), onabort: () => done(false) }));
}
