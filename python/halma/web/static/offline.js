// Keeps the static site in the browser. scripts/build_site.sh fills in the three values.
const VERSION = "@version@";
const FILES = "@files@".split(" ");
const LATER = "@later@".split(" "); // kept once they have been used

const SIGNATURE = "// Keeps the static site in the browser.";
const PATIENCE = 1500; // milliseconds; a server that takes longer to answer counts as offline
const { scope } = self.registration;
const PREFIX = `halma ${scope} `; // sites on one host share their caches
const cacheName = PREFIX + VERSION;
const OWN = new Set([...FILES, ...LATER].map((file) => new URL(file, scope).pathname));

async function deleteCaches(isDoomed) {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && isDoomed(name));
  await Promise.all(names.map((name) => caches.delete(name)));
}

self.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
});

// A new version takes over only once the old one's tabs are closed, so no page mixes the two.
self.addEventListener("activate", (event) => {
  event.waitUntil(deleteCaches((name) => name !== cacheName).then(() => self.clients.claim()));
});

/** The site is gone if its address answers, and not with this script. No answer, or a server's fault, is being offline. */
async function leaveIfGone() {
  const response = await fetch(self.location.href, { cache: "no-store" });
  const isGone = response.ok ? !(await response.text()).includes(SIGNATURE) : [404, 410].includes(response.status);
  if (isGone) await Promise.all([deleteCaches(() => true), self.registration.unregister()]);
}

let checked; // the latest check, or the end of the wait for it

async function answer(request) {
  await checked;
  const kept = await caches.match(request, { cacheName, ignoreSearch: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && (await caches.has(cacheName))) {
    await (await caches.open(cacheName)).put(request, response.clone()).catch(() => {}); // a full disk costs a later fetch
  }
  return response;
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") {
    const check = leaveIfGone().catch(() => {});
    checked = Promise.race([check, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
    event.waitUntil(check);
  }
  const { origin, pathname } = new URL(request.url);
  if (request.method === "GET" && origin === self.location.origin && OWN.has(pathname))
    event.respondWith(answer(request));
});
