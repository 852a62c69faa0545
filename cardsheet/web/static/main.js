// Pages work as plain HTML. These scripts make them quicker, and keep them up to date.
import { openCameraFromLinks } from "./camera.js";
import { sendFormsInPlace } from "./forms.js";
import { follow } from "./live.js";
import { sendTaps } from "./taps.js";
import { allowTyping } from "./typing.js";

// The key is in a cookie by now. It should not be left on show, or be shared along with a page's address.
const address = new URL(document.getElementById("live")?.dataset.address ?? location.href, location.href);
address.searchParams.delete("key");
history.replaceState(null, "", address);

// A match that ended before this page was opened is not announced again.
for (const animation of document.querySelector(".full-time")?.getAnimations() ?? []) animation.finish();

sendFormsInPlace();
if (document.querySelector("form[data-taps]")) sendTaps();
const typing = document.getElementById("typing");
if (typing) allowTyping(typing);
const camera = document.getElementById("camera");
if (camera instanceof HTMLInputElement) openCameraFromLinks(camera);
if (document.body.dataset.events) follow(document.body.dataset.events);
