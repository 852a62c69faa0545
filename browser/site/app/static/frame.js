// Runs in each of the app's pages, for the things that cannot go by way of the service worker.
import { nameOf } from "./download.js";

const HOME = document.querySelector("link[rel=home]")?.getAttribute("href") ?? "";
const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/** Browsers stop a service worker that seems idle, so a stream comes straight from the shell. */
class ShellStream extends EventTarget {
  #channel = new MessageChannel();

  /** @param {URL} address */
  constructor(address) {
    super();
    this.#channel.port1.onmessage = ({ data }) => {
      const [, name = "error", text] = /^event: (.*)\ndata: (.*)/.exec(data) ?? [];
      this.dispatchEvent(new MessageEvent(name, { data: text }));
    };
    parent.postMessage({ url: address.href, stream: true }, location.origin, [this.#channel.port2]);
    addEventListener("pagehide", () => this.close());
  }

  close() {
    this.#channel.port1.postMessage("hang up");
    this.#channel.port1.onmessage = null;
  }
}
Object.assign(window, { EventSource: ShellStream });

// Taps that wait while Python is busy outlast a closed tab. There is only ever one, so none can be another's.
Object.defineProperty(window, "sessionStorage", { value: localStorage });

const canShare = (/** @type {string} */ name, /** @type {string} */ type) => navigator.canShare?.({ files: [new File([], name, { type })] });

for (const link of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("a[data-share]"))) link.hidden = !canShare("a.xlsx", XLSX);
for (const link of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("a[download$='.png']"))) {
  if (canShare("a.png", "image/png")) Object.assign(link, { textContent: "Share the picture" }).dataset.share = "picture";
}

const folder = document.querySelector("[data-folder]");
if (folder instanceof HTMLElement && "showDirectoryPicker" in window) {
  folder.hidden = false;
  folder.querySelector("button")?.addEventListener("click", async () => {
    const detail = await /** @type {any} */ (parent).showDirectoryPicker({ mode: "readwrite" }).catch(() => undefined);
    if (detail) parent.dispatchEvent(new CustomEvent("folder-chosen", { detail }));
  });
}
addEventListener("focus", () => parent.dispatchEvent(new Event("came-back")));

document.addEventListener("click", async (event) => {
  const link = event.target instanceof Element && event.target.closest(`a[download], a[href^="${HOME}downloads/"]`);
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  await handOver(link).finally(() => link.removeAttribute("aria-busy"));
});

/**
 * Print it, share it or save it. A download that the browser made itself would go to the site's host.
 * @param {HTMLAnchorElement} link
 */
async function handOver(link) {
  const response = await fetch(link.href);
  if (!response.ok) return location.assign(link.href);
  const name = link.download || nameOf(response);
  if (name.endsWith(".pdf")) return printPages(await response.text());
  const file = new File([await response.blob()], name, { type: name.endsWith(".xlsx") ? XLSX : (response.headers.get("content-type") ?? "") });
  const shared = link.dataset.share ? await navigator.share({ files: [file] }).then(() => "yes", (error) => error.name) : "";
  if (shared === "AbortError") return;
  if (shared !== "yes") Object.assign(parent.document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
  if (link.pathname.endsWith("/workbook")) await noteTheCopy();
}

/** @param {string} pages */
function printPages(pages) {
  parent.document.getElementById("paper")?.replaceChildren(...new DOMParser().parseFromString(pages, "text/html").body.children);
  parent.print();
}

async function noteTheCopy() {
  await fetch(`${HOME}copies/saved`, { method: "POST" });
  document.querySelector("[data-until-copied]")?.remove();
  const told = location.pathname.endsWith("/copies") && document.getElementById("live");
  if (told) told.textContent = "A copy has just been saved.";
}
