// The page that owns Python. It starts the worker, shows the app in a frame, and passes requests between them.
import { SITE } from "./database.js";
import { catchUp, choose } from "./folder.js";
import { doJob } from "./jobs.js";
import { notify, stop, tell } from "./messages.js";

const LEAST_ROOM = 15 * 2 ** 20;
const KEPT_HERE = "Seasons are kept only in this browser, and a private window forgets them. Save a copy now and then.";
const NO_ROOM = "This device is full, or nearly, so results may not be stored. Make room before you play.";

/** @type {Worker | undefined} */
let python;

if (!document.body.hasAttribute("data-unsupported")) {
  navigator.serviceWorker.addEventListener("message", fromServiceWorker);
  navigator.serviceWorker.startMessages();
  addEventListener("message", (event) => event.origin === location.origin && python?.postMessage(event.data, [...event.ports]));
  addEventListener("folder-chosen", (event) => choose(/** @type {CustomEvent} */ (event).detail));
  addEventListener("came-back", catchUp);
  takeTheTable({ ifAvailable: true });
}

/**
 * Only the tab that holds the lock runs Python. Another may take it at any moment.
 * @param {LockOptions} how
 */
async function takeTheTable(how) {
  let isLost = false;
  const elsewhere = () => {
    isLost = true;
    endPython();
    stop("cardsheet is open in another tab.", "Use it here", () => takeTheTable({ steal: true }));
  };
  const hold = async (/** @type {Lock | null} */ lock) => {
    if (!lock) return elsewhere();
    tell("Getting ready…");
    await install();
    if (!isLost) await start();
    await new Promise(() => {});
  };
  await navigator.locks.request(SITE, how, hold).catch((error) => (error.name === "AbortError" ? elsewhere() : failed(error)));
}

function endPython() {
  python?.terminate();
  python = undefined;
}

async function start() {
  const worker = new Worker("worker.js", { type: "module" });
  python = worker;
  /** @type {{isFull: boolean}} */
  const { isFull } = await new Promise((ready) => {
    worker.addEventListener("error", (event) => failed(new Error(event.message)));
    worker.addEventListener("message", ({ data }) => {
      if (data.failed) failed(new Error(data.failed));
      if (data.ready) ready(data);
      if (data.written) catchUp();
    });
  });
  await show(`app/resume${location.search}`);
  history.replaceState(null, "", location.pathname);
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  if (isFull || quota - usage < LEAST_ROOM) notify(NO_ROOM, { OK() {} });
  else if (!localStorage.getItem(SITE)) notify(KEPT_HERE, { OK: () => localStorage.setItem(SITE, "told") });
  navigator.storage?.persist?.();
  catchUp();
}

/** The service worker fetches everything on the first visit. A newer one waits until every tab has closed. */
async function install() {
  const script = new URL("service-worker.js", location.href).href;
  const isInstalled = () => navigator.serviceWorker.controller?.scriptURL === script;
  if (isInstalled()) return; // The browser looks for a newer one by itself.
  const { installing, active } = await navigator.serviceWorker.register(script);
  await new Promise((controlled, fail) => {
    navigator.serviceWorker.addEventListener("controllerchange", controlled);
    installing?.addEventListener("statechange", () => !active && installing.state === "redundant" && fail(new Error("the download stopped")));
    active?.postMessage("claim"); // after a forced reload
    if (isInstalled()) controlled(undefined);
  });
}

/** @param {string} path */
async function show(path) {
  const frame = Object.assign(document.createElement("iframe"), { src: path, title: "cardsheet", hidden: true });
  document.body.append(frame);
  frame.addEventListener("load", () => {
    document.title = frame.contentDocument?.title || "cardsheet";
    frame.hidden = false;
    /** @type {HTMLElement} */ (document.getElementById("starting")).hidden = true;
    frame.focus();
  });
  await new Promise((loaded) => frame.addEventListener("load", loaded));
}

/** @param {Error} error */
function failed(error) {
  endPython();
  const why = /quota|storage/i.test(error.message)
    ? "This device has no room for cardsheet. Make some, and try again."
    : `cardsheet has had to stop (${error.message.slice(-120)}). Check the connection and the room on this device, and that this is not a private window.`;
  stop(why, "Try again", () => location.reload());
}

/** @param {MessageEvent} event */
async function fromServiceWorker({ data, ports: [port] }) {
  if (!port) {
    if (!python) tell("Downloading cardsheet. It works offline after this.", data.progress);
  } else if (!python) port.postMessage(null);
  else if (data.job) port.postMessage(await doJob(data));
  else python.postMessage(data, [port]);
}
