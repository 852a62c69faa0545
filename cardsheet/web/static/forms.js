// Sends a form without leaving the page, so that a refusal appears beside it and nothing typed is lost.
import { show } from "./live.js";
import { parse } from "./morph.js";

const DOUBLE_TAP = { milliseconds: 1000, pixels: 30 };

/**
 * The form that was sent last, and its button. A question on show is about that one.
 * @type {{form: HTMLFormElement, button: HTMLElement | null} | undefined}
 */
let latest;

export function sendFormsInPlace() {
  document.addEventListener("click", ignoreDoubleTapFromLastPage, true);
  document.addEventListener("click", (event) => {
    if (!(latest && event.target instanceof HTMLElement && "cancel" in event.target.dataset)) return;
    event.preventDefault();
    document.getElementById("problem")?.remove();
  });
  document.addEventListener("submit", async (event) => {
    const sent = event.target;
    if (!(sent instanceof HTMLFormElement) || sent.method !== "post" || "taps" in sent.dataset) return;
    event.preventDefault();
    // Go ahead sends the form as it is now. If that is not what was asked about, the server asks again.
    const consent = "answer" in sent.dataset ? new FormData(sent).get("confirm") : null;
    if (!(consent && latest?.form.isConnected)) latest = { form: sent, button: event.submitter };
    const { form, button } = latest;
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    document.querySelector(".felt #problem")?.remove();
    try {
      await send(form, button, consent);
    } catch {
      showProblem(form, notice("Connection lost. Try again: it cannot be done twice."));
    } finally {
      form.removeAttribute("aria-busy");
    }
  });
}

/**
 * A form leads to another page so quickly that the second half of a double tap can land on a button there.
 * @param {MouseEvent} event
 */
function ignoreDoubleTapFromLastPage(event) {
  if (!(event.target instanceof Element && event.target.closest("form[method=post]:not([data-taps]) button"))) return;
  const last = JSON.parse(sessionStorage.getItem("pressed") ?? "null");
  const mayBeDoubled = event.detail > 1 || ("pointerType" in event && event.pointerType === "touch");
  const isFromLastPage = last && last.time < performance.timeOrigin && Date.now() - last.time < DOUBLE_TAP.milliseconds;
  if (mayBeDoubled && isFromLastPage && Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP.pixels) {
    event.preventDefault();
  } else {
    sessionStorage.setItem("pressed", JSON.stringify({ time: Date.now(), x: event.clientX, y: event.clientY }));
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @param {FormDataEntryValue | null} consent
 */
async function send(form, button, consent) {
  for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("input[data-most]"))) {
    const most = Number(input.dataset.most);
    if ((input.files?.[0]?.size ?? 0) > most) {
      showProblem(form, notice(`That file is too large. The most is ${most / 2 ** 20} MB.`));
      return;
    }
  }
  const body = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) body.append(button.name, button.value);
  if (consent) body.set("confirm", consent);
  const response = await fetch(form.getAttribute("action") ?? "", { method: "POST", body });
  // WebKit does not tell of a redirect that a service worker made, so the page that it led to says where it is.
  const ledTo = response.redirected ? response.url : response.headers.get("content-location");
  if (ledTo) {
    if ("inPlace" in form.dataset && new URL(ledTo).pathname === location.pathname) show(await response.text());
    else location.assign(ledTo);
    return;
  }
  const text = await response.text();
  const page = parse(text);
  if (response.ok) {
    // The next step of a form. Going back returns to this one.
    history.pushState(null, "");
    addEventListener("popstate", restorer([...document.body.childNodes], document.title), { once: true });
    document.title = page.title;
    document.body.replaceChildren(...page.body.childNodes);
    scrollTo(0, 0);
  } else {
    showProblem(form, page.querySelector("div#problem") ?? notice(page.body.textContent || text));
  }
}

/**
 * @param {ChildNode[]} nodes
 * @param {string} title
 */
function restorer(nodes, title) {
  return () => {
    document.title = title;
    document.body.replaceChildren(...nodes);
    // What is sent from here now is another form, not the same one again.
    for (const once of document.getElementsByName("once")) once.setAttribute("value", `${Math.random()}`);
  };
}

/** @param {string} text */
function notice(text) {
  return Object.assign(document.createElement("div"), { id: "problem", className: "notice bad", role: "alert", textContent: text });
}

/**
 * @param {HTMLFormElement} form
 * @param {Element} problem
 */
function showProblem(form, problem) {
  const earlier = document.getElementById("problem");
  if (earlier?.contains(form)) earlier.replaceWith(problem);
  else {
    earlier?.remove();
    form.after(problem);
  }
  problem.scrollIntoView({ block: "center" });
}
