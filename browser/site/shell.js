// The page that owns Python. It starts the worker, shows the app in a frame, and passes requests between them.
import { followFolder } from "./folder.js";
import { doJob } from "./jobs.js";
import { notify, stop, tell } from "./messages.js";

const LEAST_ROOM = 15 * 2 ** 20;
const KEPT_HERE = "Seasons are kept only in this browser, and a private window forgets them. Save a copy now and then.";
const LOCK = `cardsheet ${new URL(".", location.href).pathname}`;

/** @type {Worker | undefined} */
let python;

if (!document.body.className) {
  navigator.serviceWorker.addEventListener("message", fromServiceWorker);
  navigator.serviceWorker.startMessages();
  addEventListener("message", (event) => event.origin === location.origin && python?.postMessage(event.data, [...event.ports]));
  takeTheTable({ ifAvailable: true });
}

/**
 * Only the tab that holds the lock runs Python.
 * @param {LockOptions} how
 */
async function takeTheTable(how) {
  const elsewhere = () => {
    python?.terminate();
    python = undefined;
    stop("cardsheet is open in another tab.", "Use it here", () => takeTheTable({ steal: true }));
  };
  const hold = async (/** @type {Lock | null} */ lock) => {
    if (!lock) return elsewhere();
    await start().catch(failed);
    await new Promise(() => {});
  };
  await navigator.locks.request(LOCK, how, hold).catch(elsewhere);
}

async function start() {
  tell("Getting ready…");
  await install();
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  const worker = new Worker("worker.js", { type: "module" });
  python = worker;
  await new Promise((ready, fail) => {
    worker.addEventListener("error", (event) => fail(new Error(event.message)));
    worker.addEventListener("message", ({ data }) => {
      if (data.failed) fail(new Error(data.failed));
      if (data.ready) ready(undefined);
    });
  });
  await show(new URLSearchParams(location.search).has("demo") ? "app/demo" : "app/resume");
  history.replaceState(null, "", location.pathname);
  followFolder(worker);
  if (quota - usage < LEAST_ROOM) {
    notify("This device is nearly full, so results may not be stored. Make room before you play.", "OK");
  } else if (!localStorage.getItem(LOCK)) {
    notify(KEPT_HERE, "OK", () => localStorage.setItem(LOCK, "told"));
  }
  navigator.storage?.persist?.();
}

/** The service worker fetches everything on the first visit. A newer one waits until every tab has closed. */
async function install() {
  const registration = await navigator.serviceWorker.register("service-worker.js").catch(async (error) => {
    return (await navigator.serviceWorker.getRegistration()) ?? Promise.reject(error);
  });
  if (navigator.serviceWorker.controller) return;
  await new Promise((controlled, fail) => {
    navigator.serviceWorker.addEventListener("controllerchange", controlled);
    const coming = registration.installing;
    coming?.addEventListener("statechange", () => coming.state === "redundant" && fail(new Error("the download stopped")));
    registration.active?.postMessage("claim"); // after a forced reload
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
  const why = /quota|storage/i.test(error.message)
    ? "This device has no room for cardsheet. Make some, and try again."
    : `cardsheet could not start (${error.message.slice(-120)}). Check the connection and the room on this device, and that this is not a private window.`;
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
