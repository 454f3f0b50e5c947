// @ts-check
// Keeps the site for use offline. The build names the module below, so each version has a worker of its own.

const MODULE = "MODULE";
const CACHE = `${location.pathname} ${MODULE}`;
/** How long a poor connection is waited for, when the page is already kept. */
const PATIENCE = 4000;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", (event) => {
  const files = [new Request("./", { cache: "no-cache" }), MODULE, "manifest.json", "icon.svg"];
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(files)).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  const isOutdated = (/** @type {string} */ name) => name.startsWith(`${location.pathname} `) && name !== CACHE;
  const tidied = caches.keys().then((names) => Promise.all(names.filter(isOutdated).map((name) => caches.delete(name))));
  event.waitUntil(tidied.then(() => worker.clients.claim()));
});

/**
 * The page comes from the network when it can, which is how a new version is found.
 * @param {Request} request
 */
async function answer(request) {
  const cache = await caches.open(CACHE);
  if (request.mode !== "navigate") return (await cache.match(request)) ?? fetch(request);
  const kept = await cache.match("./");
  const fresh = await wholePage(request.url, kept && AbortSignal.timeout(PATIENCE)).catch(() => null);
  return fresh ?? (kept ? asIfDirect(kept) : Response.error());
}

/**
 * Its body is read to the end before it is chosen, since a connection may stall after the headers.
 * @param {string} url
 * @param {AbortSignal | undefined} signal
 */
async function wholePage(url, signal) {
  const response = await fetch(url, { cache: "no-cache", signal });
  return response.ok ? asIfDirect(response) : null;
}

/**
 * A browser refuses a page that came by a redirect, as `index.html` does on many hosts.
 * @param {Response} response
 */
async function asIfDirect(response) {
  return new Response(await response.blob(), { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

worker.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  const isThePage = pathname.replace(/index\.html$/, "") === new URL("./", location.href).pathname;
  if (isThePage || event.request.mode !== "navigate") event.respondWith(answer(event.request));
});
