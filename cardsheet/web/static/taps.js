// Sends taps one at a time, in order, until each is answered. A tap has an id, so sending it twice is harmless.
import { watchForDoubleTaps } from "./double.js";
import { report, show } from "./live.js";
import { parse } from "./morph.js";

/** @typedef {{action: string, name: string, fields: Record<string, string>}} Tap */

const RETRY = 700;
const PATIENCE = 8_000;
const ADVICE_LASTS = 5_000;

const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
const live = () => /** @type {HTMLElement} */ (document.getElementById("live"));

// All three outlast a reload.
const stored = JSON.parse(sessionStorage.getItem("taps") ?? "{}");
/** @type {Tap[]} The taps that have not been answered. */
const waiting = stored.waiting ?? [];
/** @type {{names: string[], why: string}} Those that never reached a table, until that has been seen. */
let refused = stored.refused?.names.length ? stored.refused : { names: [], why: "" };
let toldAt = 0;
const author = waiting.length ? stored.author : randomId();
let sending = false;
let sentAt = "";

export function sendTaps() {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement && "taps" in form.dataset)) return;
    event.preventDefault();
    const fields = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    if (event.submitter instanceof HTMLButtonElement && event.submitter.name) {
      fields[event.submitter.name] = event.submitter.value;
      if ("doubled" in event.submitter.dataset) fields.doubled = "yes";
    }
    Object.assign(fields, { tap: randomId(), author });
    const name = fields.typed ?? event.submitter?.querySelector(".unseen:first-child")?.textContent ?? "";
    waiting.push({ action: form.getAttribute("action") ?? "", name, fields });
    // Advice that names no lost tap is out of date once play has gone on.
    if (!refused.names.length && Date.now() - toldAt > ADVICE_LASTS) refused.why = "";
    keep();
    for (const notice of document.querySelectorAll(".said, #problem")) notice.remove();
    showWaitingCards();
    send();
  });
  document.getElementById("refused")?.addEventListener("click", () => {
    refused = { names: [], why: "" };
    keep();
  });
  document.addEventListener("shown", () => {
    showWaitingCards();
    speak();
  });
  watchForDoubleTaps((why) => refused.why || tell(why));
  keep();
  showWaitingCards();
  send();
}

/**
 * @param {string} why
 * @param {string} [name]
 */
function tell(why, name) {
  refused = { names: name ? [...refused.names, name] : refused.names, why };
  toldAt = Date.now();
  keep();
}

function keep() {
  sessionStorage.setItem("taps", JSON.stringify({ author, waiting, refused }));
  const lost = refused.names.length ? `Not counted: ${refused.names.join(", ")}. ` : "";
  /** @type {HTMLElement} */ (document.getElementById("refused")).textContent = lost + refused.why;
}

async function send() {
  if (sending) return;
  sending = true;
  while (waiting.length) {
    sentAt = live().dataset.revision ?? "";
    const answer = await ask(waiting[0]).catch(() => undefined);
    if (!answer) {
      const taps = waiting.length === 1 ? "1 tap is" : `${waiting.length} taps are`;
      report("taps", `Connection lost. ${taps} kept, and will be sent.`);
      await new Promise((resolve) => setTimeout(resolve, RETRY));
      continue;
    }
    const tap = waiting.shift();
    // Any other refusal is on the board. The taps behind this one must not take its place.
    if (!answer.board) for (const lost of [tap, ...waiting.splice(0)]) tell(answer.refused, lost?.name);
    keep();
    report("taps");
    show(answer.board);
    sentAt = live().dataset.revision ?? "";
    showWaitingCards();
    document.dispatchEvent(new CustomEvent("answered", { detail: { ...tap?.fields, refused: answer.refused, kept: answer.kept } }));
  }
  sending = false;
}

/**
 * @param {Tap} tap
 * @returns {Promise<{board: string, refused: string, kept?: boolean} | undefined>} nothing if it is worth trying again
 */
async function ask(tap) {
  const response = await fetch(tap.action, {
    method: "POST",
    body: new URLSearchParams(tap.fields),
    headers: { accept: "application/json" },
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (response.status === 429 || response.status === 503) return undefined;
  if (response.headers.get("content-type")?.includes("json")) return response.json();
  const problem = parse(await response.text()).getElementById("problem");
  return { board: "", refused: problem?.textContent?.trim() ?? "Reload the page." };
}

/** A tapped card shows at once, in the next empty place. What it is worth comes from the server. */
function showWaitingCards() {
  for (const earlier of live().querySelectorAll(".to-come > .face")) earlier.remove();
  // The event stream may have brought the card that is on its way before its own answer has come.
  const unseen = waiting.slice(sending && live().dataset.revision !== sentAt ? 1 : 0);
  const keys = [...live().querySelectorAll("button")];
  const faces = unseen.flatMap((tap) => keys.find((key) => key.value === tap.fields.do)?.querySelector(".face") ?? []);
  live().querySelectorAll(".to-come").forEach((place, at) => {
    if (faces[at]) place.append(faces[at].cloneNode(true));
  });
}

/** A screen reader is told only the parts that have changed. */
const spoken = new Set(parts());

function parts() {
  const marked = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-spoken]"));
  return [...marked].map((part) => part.textContent.replace(/[♥♦♣♠]\uFE0E/gu, "").replace(/\s+/g, " ").trim());
}

function speak() {
  const now = parts();
  const news = now.filter((part) => !spoken.has(part));
  spoken.clear();
  for (const part of now) spoken.add(part);
  if (news.length) /** @type {HTMLElement} */ (document.getElementById("spoken")).textContent = news.join(". ");
}
