// Lets the page work offline. The host is asked first, so the cache can never pin an old version, but it is given
// only a few seconds. Each visit takes its code from the host or from the cache, and never from both.

/** Set by the build: the page's files, and a hash of them that makes each release a new worker. */
declare const PAGE_FILES: readonly string[];
declare const PAGE_HASH: string;

// TypeScript's worker types cannot be loaded beside the DOM's, so these are the parts that are used.
interface WorkerEvent {
  readonly request: Request;
  readonly clientId: string;
  readonly resultingClientId: string;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  readonly registration: { readonly scope: string };
  readonly clients: { claim(): Promise<void>; matchAll(): Promise<{ id: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;

/** Copies of the page under other paths of the same host have caches of their own. */
const PREFIX = `hoverline ${scope} `;
const CACHE = PREFIX + PAGE_HASH;
/** A cache for each visit holds the files that it began with, since a worker's memory does not last. */
const VISIT = `hoverline-visit ${scope} `;
/** So many of the latest visits may still be loading, and are not yet among the clients. */
const LOADING_VISITS = 3;

const PATIENCE_MS = 3000;

const PAGE = 'index.html';
/** A chunk is named by its content, so a kept one is never out of date. */
const isChunk = (file: string) => file.startsWith('chunks/');
/** These keep their names from one release to the next. */
const NAMED_FILES = PAGE_FILES.filter((file) => !isChunk(file));
const ENTRY_POINTS = NAMED_FILES.filter((file) => /\.(js|css)$/.test(file));

type Files = Map<string, Response>;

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

/** A copy, since a response that a host redirected may not answer a navigation. */
async function kept(file: string, cacheNames: readonly string[]): Promise<Response | undefined> {
  for (const cacheName of cacheNames) {
    const found = await caches.match(scope + file, { cacheName });
    if (found) return new Response(found.body, found);
  }
  return undefined;
}

/** The host's answer, if it is a good one and all of it comes in time. */
async function promptly(request: Request | string): Promise<Response | undefined> {
  try {
    const response = await fetch(request, { cache: 'no-cache', signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.type === 'opaqueredirect') return response;
    return response.ok ? new Response(await response.blob(), response) : undefined;
  } catch {
    return undefined;
  }
}

/** All of the files, or none. */
async function gather(
  names: readonly string[],
  get: (file: string) => Promise<Response | undefined>,
): Promise<Files | undefined> {
  const found = await Promise.all(names.map(get));
  return found.every((each) => each !== undefined)
    ? new Map(names.map((name, i) => [name, found[i]]))
    : undefined;
}

async function keepForVisit(id: string, files: Files): Promise<void> {
  const cache = await caches.open(VISIT + id);
  await Promise.all(Array.from(files, ([file, response]) => cache.put(scope + file, response.clone())));
}

async function forgetEndedVisits(): Promise<void> {
  const open = (await self.clients.matchAll()).map(({ id }) => VISIT + id);
  const visits = (await caches.keys()).filter((name) => name.startsWith(VISIT)).slice(0, -LOADING_VISITS);
  await Promise.all(visits.filter((name) => !open.includes(name)).map((name) => caches.delete(name)));
}

/** Settles where the whole visit's code comes from, so a silent host is waited for once. */
async function beginVisit({ request, resultingClientId }: WorkerEvent): Promise<Response> {
  const page = promptly(request);
  const fresh = await gather([PAGE, ...ENTRY_POINTS], (file) =>
    file === PAGE ? page : promptly(scope + file),
  );
  const answer = await page;
  if (answer?.type === 'opaqueredirect') return answer;
  const files = fresh ?? (await gather(NAMED_FILES, (file) => kept(file, [CACHE])));
  // With storage full, each file is asked for by itself.
  if (files) await keepForVisit(resultingClientId, files).catch(() => undefined);
  return files?.get(PAGE) ?? fetch(request, { cache: 'no-cache' });
}

async function respond(file: string, { request, clientId }: WorkerEvent): Promise<Response> {
  const ofVisit = await kept(file, [VISIT + clientId]);
  if (ofVisit) return ofVisit;
  const ofRelease = await kept(file, [CACHE, ...(await olderCaches())]);
  if (!ofRelease) return fetch(request, { cache: 'no-cache' }).catch(() => Response.error());
  return isChunk(file) ? ofRelease : ((await promptly(request)) ?? ofRelease);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  const { method, mode, url } = event.request;
  if (method !== 'GET' || !url.startsWith(scope)) return;
  const file = url.slice(scope.length).replace(/[?#].*/, '') || PAGE;
  if (mode === 'navigate' && file === PAGE) {
    event.respondWith(beginVisit(event));
    event.waitUntil(forgetEndedVisits());
  } else event.respondWith(respond(file, event));
});

export {};
