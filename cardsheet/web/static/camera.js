// A camera link opens the camera itself, and the picture is sent as soon as it is taken.

/** @param {HTMLInputElement} input */
export function openCameraFromLinks(input) {
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("[data-camera]");
    if (!link) return;
    event.preventDefault();
    // The link says which matches the picture is for, and the screen may move on while the camera is open.
    input.form?.setAttribute("action", link.getAttribute("href") ?? "");
    input.value = "";
    input.click();
  });
  input.addEventListener("change", () => input.files?.length && input.form?.requestSubmit());
}
