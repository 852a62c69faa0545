// What the shell itself has to say: while it starts, when it cannot go on, and in a line above the app.

const element = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * @param {string} text
 * @param {number} [share] of the way through, if that is known
 */
export function tell(text, share) {
  element("#status").textContent = text;
  element("#again").hidden = true;
  element("#progress").hidden = false;
  if (share === undefined) element("#progress").removeAttribute("value");
  else element("#progress").setAttribute("value", `${share}`);
}

/**
 * Take the app off the screen, and offer one way on.
 * @param {string} why
 * @param {string} label
 * @param {() => void} action
 */
export function stop(why, label, action) {
  document.querySelector("iframe")?.remove();
  element("#status").textContent = why;
  element("#starting").hidden = false;
  element("#progress").hidden = element("#notice").hidden = true;
  Object.assign(element("#again"), { hidden: false, textContent: label, onclick: action });
}

/**
 * @param {string} text
 * @param {Record<string, () => unknown>} answers what each button does, by its label
 */
export function notify(text, answers) {
  const buttons = Object.entries(answers).map(([label, action]) => {
    const onclick = () => {
      element("#notice").hidden = true;
      action();
    };
    return Object.assign(document.createElement("button"), { textContent: label, onclick });
  });
  element("#notice").replaceChildren(Object.assign(document.createElement("p"), { textContent: text }), ...buttons);
  element("#notice").hidden = false;
}
