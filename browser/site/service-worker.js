// Keeps the edition's files for use offline, and passes the app's requests to the shell. It holds no state.

/** @type {{version: string, files: Record<string, [size: number, digest: string]>}} The build fills this in. */
const BUILD = { version: "", files: {} };
const SCOPE = new URL(".", location.href).href;
const CACHE = `cardsheet ${SCOPE} ${BUILD.version}`;
const PATIENCE = 60_000;
/** @type {Record<string, string>} What only a header can say, and a static host does not. */
const POLICIES = {
  "index.html": "frame-ancestors 'none'",
  "worker.js": "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'",
};
const me = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

me.addEventListener("install", (event) => event.waitUntil(download()));
me.addEventListener("activate", (event) => event.waitUntil(takeOver()));
me.addEventListener("message", (event) => event.waitUntil(me.clients.claim()));
me.addEventListener("fetch", (event) => {
  const path = event.request.url.startsWith(SCOPE) ? event.request.url.slice(SCOPE.length).split(/[?#]/)[0] || "index.html" : "";
  if (Object.hasOwn(BUILD.files, path)) event.respondWith(kept(path));
  else if (event.request.destination === "document" && path.startsWith("app/")) event.respondWith(Response.redirect(SCOPE));
  else if (/^(app|jobs)\//.test(path)) event.respondWith(fromShell(event.request, path));
});

/** All that a league needs, and whatever else the last version had fetched, so that it still works offline. */
async function download() {
  const earlier = await Promise.all(Object.keys(BUILD.files).map((path) => caches.match(SCOPE + path)));
  const paths = Object.keys(BUILD.files).filter((path, at) => earlier[at] || !path.startsWith("later/"));
  const total = paths.reduce((sum, path) => sum + BUILD.files[path][0], 0);
  const shells = await me.clients.matchAll({ includeUncontrolled: true });
  let done = 0;
  const count = (/** @type {number} */ bytes) => {
    done += bytes;
    for (const shell of shells) shell.postMessage({ progress: done / total });
  };
  await Promise.all(paths.map((path) => kept(path, count)));
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`cardsheet ${SCOPE} `) && name !== CACHE);
  await Promise.all([...older.map((name) => caches.delete(name)), me.clients.claim()]);
}

/**
 * A file is checked against the build's list, so that two versions are never mixed.
 * @param {string} path
 * @param {(bytes: number) => void} [count]
 */
async function kept(path, count) {
  const cache = await caches.open(CACHE);
  const known = await cache.match(path);
  if (known) return known;
  // Python may be waiting for this, so a download that stalls is given up.
  const stalled = new AbortController();
  const giveUp = () => setTimeout(() => stalled.abort(), PATIENCE);
  let timer = giveUp();
  const response = await fetch(path, { cache: "no-cache", signal: stalled.signal });
  const pieces = [];
  for (const reader = /** @type {ReadableStream} */ (response.body).getReader(); ; ) {
    const { value, done } = await reader.read();
    clearTimeout(timer);
    if (done) break;
    timer = giveUp();
    pieces.push(value);
    count?.(value.length);
  }
  const data = await new Blob(pieces).arrayBuffer();
  const digest = [...new Uint8Array(await crypto.subtle.digest("SHA-256", data))].map((byte) => byte.toString(16).padStart(2, "0"));
  if (digest.join("") !== BUILD.files[path][1]) throw new Error(`${path} is from another version`);
  // Some hosts know neither of these endings.
  const type = /\.m?js$/.test(path) ? "text/javascript" : path.endsWith(".wasm") ? "application/wasm" : response.headers.get("content-type");
  const headers = { "content-type": type ?? "", ...(POLICIES[path] && { "content-security-policy": POLICIES[path] }) };
  await cache.put(path, new Response(data, { headers }));
  return new Response(data, { headers });
}

/**
 * Every tab is asked, and only the one that has Python answers.
 * @param {Request} request
 * @param {string} path
 */
async function fromShell(request, path) {
  const { url, method, referrer } = request;
  const job = path.startsWith("jobs/") && path.slice("jobs/".length);
  const message = { url, method, referrer, job, headers: [...request.headers], body: await request.arrayBuffer() };
  const shells = (await me.clients.matchAll()).filter((client) => !client.url.startsWith(`${SCOPE}app/`));
  const asked = shells.map((shell) => {
    const { port1, port2 } = new MessageChannel();
    shell.postMessage(message, [port2]);
    return new Promise((answered, declined) => {
      port1.onmessage = ({ data }) => (data ? answered(data) : declined());
    });
  });
  const { status, headers, body } = await Promise.any(asked).catch(() => ({ status: 503, headers: [], body: "" }));
  const location = new Headers(headers).get("location");
  if (location) return Response.redirect(new URL(location, url), status);
  if (method === "GET") headers.push(["content-location", url]);
  return new Response(status === 204 ? null : body, { status, headers });
}
