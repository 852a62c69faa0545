// The browser's lasting store.

/** Sites under one address share their storage, so all that this one keeps is named for its folder. */
export const SITE = `cardsheet ${new URL(".", import.meta.url).pathname}`;

/** @returns {Promise<IDBDatabase>} */
export function openDatabase() {
  const opening = indexedDB.open(SITE);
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
