// Lets the page work offline. The network always comes first, so the cache can never pin an old version.

/** Set by the build: the page's files, and a hash of them that makes each release a new worker. */
declare const PAGE_FILES: readonly string[];
declare const PAGE_HASH: string;

// TypeScript's worker types cannot be loaded beside the DOM's, so these are the parts that are used.
interface WorkerEvent {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  readonly registration: { readonly scope: string };
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;

/** Copies of the page under other paths of the same host have caches of their own. */
const PREFIX = `hoverline ${scope} `;
const CACHE = PREFIX + PAGE_HASH;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(PAGE_FILES.map((file) => new Request(scope + file, { cache: 'no-cache' })));
  await self.skipWaiting();
}

const olderCaches = async () =>
  (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);

/** The release before stays, since a tab that is still running it may yet load one of its chunks. */
async function activate(): Promise<void> {
  await Promise.all((await olderCaches()).slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function cached(url: string): Promise<Response | undefined> {
  for (const cacheName of [CACHE, ...(await olderCaches())]) {
    const found = await caches.match(url === scope ? `${scope}index.html` : url, { cacheName });
    // A copy, since a response that a host redirected may not answer a navigation.
    if (found) return new Response(found.body, found);
  }
  return undefined;
}

async function respond(request: Request): Promise<Response> {
  const fresh = await fetch(request, { cache: 'no-cache' }).catch(() => Response.error());
  if (fresh.ok || fresh.type === 'opaqueredirect') return fresh;
  return (await cached(request.url.replace(/[?#].*/, ''))) ?? fresh;
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  const { method, url } = event.request;
  if (method === 'GET' && url.startsWith(scope)) event.respondWith(respond(event.request));
});

export {};
