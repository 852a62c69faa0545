// Pages work as plain HTML. These scripts make them quicker, and keep them up to date.
import { openCameraFromLinks } from "./camera.js";
import { sendFormsInPlace } from "./forms.js";
import { arrive, follow } from "./live.js";
import { sendTaps } from "./taps.js";
import { allowTyping } from "./typing.js";

arrive();
sendFormsInPlace();
for (const form of document.forms) if ("onChange" in form.dataset) form.addEventListener("change", () => form.requestSubmit());
if (document.querySelector("form[data-taps]")) sendTaps();
const typing = document.getElementById("typing");
if (typing) allowTyping(typing);
const camera = document.getElementById("camera");
if (camera instanceof HTMLInputElement) openCameraFromLinks(camera);
if (document.body.dataset.events) follow(document.body.dataset.events);
