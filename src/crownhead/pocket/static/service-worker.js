/**
 * Keeps one whole version of the site on the device. Every file is checked against its hash, so a half-published or
 * half-downloaded version is never installed. A new version waits until every tab of the old one has closed.
 */

/** @typedef {{path: string, integrity: string, size: number}} Listed */

/** The build fills this in. `extras` are not needed for a first game. @type {{version: string, files: Listed[], extras: Listed[]}} */
const SITE = JSON.parse("{site}");

/** TypeScript cannot hold the types of a page and of a service worker at once. @type {any} */
const scope = self;
const ROOT = scope.registration.scope;
const PREFIX = `crownhead ${new URL(ROOT).pathname} `;
const CACHE = PREFIX + SITE.version;

/** A file of this version: from an older version's cache if it has not changed, or else from the network. @param {Listed} file */
async function fetched({ path, integrity }) {
  const kept = await caches.match(ROOT + path);
  if (kept?.headers.get("Integrity") === integrity) return kept;
  const response = await fetch(ROOT + path, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: error ${response.status}`);
  return response;
}

/** @param {Listed} file @param {(bytes: number) => void} onProgress */
async function keep(file, onProgress = () => {}) {
  const counting = new TransformStream({
    transform(chunk, stream) {
      onProgress(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const response = await fetched(file);
  const body = await new Response(response.body?.pipeThrough(counting)).arrayBuffer();
  const hash = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", body))));
  if (hash !== file.integrity) throw new Error(`${file.path} is not the file that this version has`);
  const type = TYPES[file.path.split(".").at(-1) ?? ""] ?? response.headers.get("Content-Type") ?? "";
  const headers = { "Content-Type": type, Integrity: file.integrity };
  await (await caches.open(CACHE)).put(ROOT + file.path, new Response(body, { headers }));
}

/** Browsers insist on these, and not every host knows them. @type {Record<string, string>} */
const TYPES = { mjs: "text/javascript", wasm: "application/wasm" };

async function install() {
  const total = SITE.files.reduce((sum, { size }) => sum + size, 0);
  const pages = await scope.clients.matchAll({ includeUncontrolled: true });
  let done = 0;
  /** @param {number} bytes */
  function onProgress(bytes) {
    done += bytes;
    for (const page of pages) page.postMessage({ done, total });
  }
  const results = await Promise.allSettled(SITE.files.map((file) => keep(file, onProgress)));
  const failure = results.find((result) => result.status === "rejected");
  if (!failure) return;
  await caches.delete(CACHE);
  throw failure.reason;
}

/** @param {Listed} file */
async function keepExtra(file) {
  if (!(await caches.match(ROOT + file.path, { cacheName: CACHE }))) await keep(file);
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  for (const file of older.length ? SITE.extras : []) {
    const kept = await caches.match(ROOT + file.path);
    if (kept?.headers.get("Integrity") === file.integrity) await keep(file).catch(() => {});
  }
  await Promise.all(older.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname, search } = new URL(request.url);
  const url = origin + pathname;
  const kept = (/** @type {string} */ address) => caches.match(address, { cacheName: CACHE });
  const extra = SITE.extras.find(({ path }) => ROOT + path === url);
  if (extra) await keepExtra(extra);
  if (await kept(`${url}/index.html`)) return Response.redirect(`${url}/${search}`);
  return (await kept(url.endsWith("/") ? `${url}index.html` : url)) ?? fetch(request);
}

scope.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
scope.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
scope.addEventListener("message", (/** @type {any} */ event) =>
  event.waitUntil(Promise.allSettled(SITE.extras.map(keepExtra))),
);
scope.addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.url.startsWith(ROOT)) event.respondWith(answer(event.request));
});
