// Runs Python, and answers each request that the shell passes on through the port that comes with it.
import { Storage } from "./storage.js";

const starting = start();
starting.catch(fail);
addEventListener("message", async ({ data, ports: [port] }) => port && answer(await starting, data, port));

async function start() {
  const fetched = ["core", "msgspec", "calamine"].map(async (name) => (await fetch(`python/${name}.zip`)).arrayBuffer());
  const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", import.meta.url).href);
  const python = await loadPyodide({ env: { CARDSHEET_HOME: "/tmp" } });
  const [core, ...compiled] = await Promise.all(fetched);
  // Python imports from a zip file, unless it holds compiled code.
  python.FS.writeFile("/core.zip", new Uint8Array(core), { canOwn: true });
  for (const bundle of compiled) python.unpackArchive(bundle, "zip", { extractDir: "/home/pyodide" });
  const storage = await Storage.open(python.FS);
  python.registerJsModule("worker", { ask, store: () => store(storage) });
  python.runPython("import sys; sys.path.insert(0, '/core.zip')");
  const bridge = python.pyimport("edition.bridge").Bridge(new URL("app", import.meta.url).pathname);
  postMessage({ ready: true, isFull: storage.isFull });
  return bridge;
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  postMessage({ failed: String(error) });
}

/**
 * The shell is told when a workbook may have been written, in case it keeps a real folder.
 * @param {Storage} storage
 */
async function store(storage) {
  const written = await storage.store();
  if (written?.some((path) => path.endsWith(".xlsx") || path.endsWith(".xlsm"))) postMessage({ written: true });
  return Boolean(written);
}

/**
 * Python cannot wait for a promise, so this is a request that blocks.
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} data
 */
function ask(path, data) {
  const request = new XMLHttpRequest();
  request.open(data.length ? "POST" : "GET", path, false);
  request.responseType = "arraybuffer";
  request.send(data.length ? new Blob([data]) : null); // far quicker than the bytes themselves
  if (request.status !== 200) throw new Error(`${path}: ${request.status}`);
  return new Uint8Array(request.response);
}

/**
 * A stream is sent piece by piece, until the port says to stop. Anything else is sent whole.
 * @param {any} bridge
 * @param {{stream?: boolean, body?: ArrayBuffer}} request
 * @param {MessagePort} port
 */
async function answer(bridge, request, port) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const pieces = [];
  const head = { status: 500, headers: [] };
  const asked = { method: "GET", headers: [], referrer: "", ...request, body: new Uint8Array(request.body ?? new ArrayBuffer(0)) };
  const hungUp = new Promise((resolve) => Object.assign(port, { onmessage: resolve }));
  const begin = (/** @type {number} */ status, /** @type {never[]} */ headers) => Object.assign(head, { status, headers });
  const write = (/** @type {Uint8Array<ArrayBuffer>} */ piece) => (request.stream ? port.postMessage(new TextDecoder().decode(piece)) : pieces.push(piece));
  await bridge.answer(asked, begin, write, request.stream ? hungUp : undefined).catch(
    // The app shows a fault of its own as a page. Any other is Python's end.
    (/** @type {Error} */ error) => (error.name === "PythonError" ? console.error(error) : fail(error)),
  );
  port.postMessage({ ...head, body: await new Blob(pieces).arrayBuffer() });
  port.close();
}
