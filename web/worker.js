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
  const fresh = await fetch(request.url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  return (fresh?.ok && fresh) || (await cache.match("./")) || Response.error();
}

worker.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  const isThePage = pathname.replace(/index\.html$/, "") === new URL("./", location.href).pathname;
  if (isThePage || event.request.mode !== "navigate") event.respondWith(answer(event.request));
});
