// Keeps the element #live as the server has it, and says so when it cannot.
// The big screen runs this on old TVs: see screen.js.
import { morph, parse } from "./morph.js";

const SILENCE = 15_000; // the server speaks about every five seconds
const RETRY = 1_000;
const home = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=home]")).href;

/** @type {Map<string, string>} */
const troubles = new Map();

/** What every page does as it opens. */
export function arrive() {
  // The key is in a cookie by now. It should not be left on show, or be shared along with a page's address.
  const own = document.querySelector("#live[data-address]");
  const address = new URL(own ? String(own.getAttribute("data-address")) : location.href, location.href);
  address.searchParams.delete("key");
  history.replaceState(null, "", address.href);

  // A match that ended before this page was opened is not announced again.
  const ended = document.querySelector(".full-time");
  if (ended) ended.animate({ visibility: ["hidden", "hidden"] }, { duration: 1, fill: "forwards" });
}

/**
 * Show what is wrong with the connection, or with no text, that it no longer is.
 * @param {string} source
 * @param {string} [text]
 */
export function report(source, text) {
  if (text) troubles.set(source, text);
  else troubles.delete(source);
  const banner = document.getElementById("connection");
  if (banner) banner.textContent = troubles.get("taps") || troubles.get("events") || "";
}

/**
 * Show a new state, unless a later one has overtaken it.
 * @param {string} html
 */
export function show(html) {
  const [old, fresh] = [document.getElementById("live"), parse(html).getElementById("live")];
  if (!old || !fresh || Number(fresh.dataset.revision) < Number(old.dataset.revision)) return;
  morph(old, fresh);
  document.dispatchEvent(new Event("shown"));
}

/**
 * A stream sends either the new state, or a mark that tells an ordinary page to fetch itself again.
 * @param {string} path
 */
export function follow(path) {
  const address = new URL(path, location.href);
  address.searchParams.set("book", document.body.dataset.book || "");
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;

  function hangUp() {
    if (stream) stream.close();
    clearTimeout(timer);
  }

  function heard() {
    report("events");
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE);
  }

  /** @param {string} [why] */
  async function lost(why = "Connection lost. Trying again…") {
    hangUp();
    report("events", why);
    timer = setTimeout(connect, RETRY, why);
    // An event stream does not say why it failed.
    const answer = await fetch(`${home}more`, { method: "HEAD" }).catch(() => Response.error());
    if (answer.status === 403) location.reload();
  }

  /** @param {string} [why] */
  function connect(why) {
    hangUp();
    // A browser allows only six connections to one server, so a hidden page gives its own up.
    if (document.hidden) return;
    stream = new EventSource(address);
    timer = setTimeout(lost, SILENCE, why);
    stream.addEventListener("alive", heard);
    stream.addEventListener("show", async (event) => {
      heard();
      const state = JSON.parse(event.data);
      show(state.includes("<") ? state : await (await fetch(location.href)).text());
    });
    stream.addEventListener("moved", () => location.assign(document.body.matches(".felt") ? location.pathname : home));
    stream.addEventListener("locked", () => location.reload());
    stream.addEventListener("stopped", () => lost("The host has stopped cardsheet."));
    stream.addEventListener("error", () => lost(why));
  }

  document.addEventListener("visibilitychange", () => connect());
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("offline", () => lost());
  connect();
}
