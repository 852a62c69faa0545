// Written for any browser at all, so that one which cannot run the rest says so.
(function check() {
  var lacking = "";
  if (!window.isSecureContext) {
    lacking = "cardsheet has to be opened from an address that starts with https.";
  } else if (!(window.WebAssembly && "Tag" in WebAssembly && "locks" in navigator && "timeout" in AbortSignal)) {
    lacking = "This browser is too old for cardsheet. Update it, or try another.";
  } else if (!(navigator.serviceWorker && window.indexedDB)) {
    lacking = "cardsheet cannot store anything in this window. If it is a private one, open an ordinary one.";
  }
  if (!lacking) return;
  document.body.setAttribute("data-unsupported", "");
  /** @type {HTMLElement} */ (document.getElementById("status")).textContent = lacking;
  /** @type {HTMLElement} */ (document.getElementById("progress")).hidden = true;
})();
