// Keeps the static site in the browser. scripts/build_site.sh fills in the two values.
const VERSION = "@version@";
const FILES = "@files@".split(" ");

const PREFIX = `halma ${self.registration.scope} `; // sites on one host share their caches
const opened = () => caches.open(PREFIX + VERSION);

self.addEventListener("install", (event) => {
  event.waitUntil(
    opened().then((cache) => cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })))),
  );
});

// A new version takes over only once the old one's tabs are closed, so no page mixes the two.
self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

async function answer(request) {
  const cache = await opened();
  const kept = await cache.match(request, { ignoreSearch: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok) await cache.put(request, response.clone()).catch(() => {}); // a full disk only costs a later fetch
  return response;
}

self.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(self.registration.scope)) event.respondWith(answer(event.request));
});
