// All that the big screen runs. This, and what it imports, must suit a TV with Chromium 79: no ?. and no ??.
import { arrive, follow } from "./live.js";

arrive();
follow(String(document.body.dataset.events));
