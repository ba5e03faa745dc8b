// What the editor's server answers: the page's files and the one file given, and an error to all else.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import { basename, extname, join, sep } from 'node:path';
import { InputError } from '../../layout/input-error.ts';
import { readInput } from '../files.ts';

/** Another site can point a name of its own at this machine, but cannot make the browser send one of these. */
const OWN_NAMES = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const GIVEN_FILE = 'given-file';

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
};

export interface Site {
  /** Holds the built page. */
  readonly folder: string;
  readonly file?: string;
}

interface Reply {
  readonly status: number;
  readonly headers: OutgoingHttpHeaders;
  readonly body?: Uint8Array;
}

const refusal = (status: number, reason: string, headers?: OutgoingHttpHeaders): Reply => ({
  status,
  headers: { 'Content-Type': TYPES['.txt'], 'Cache-Control': 'no-store', ...headers },
  body: Buffer.from(reason),
});

/** The page, told where the given file is and what it is called. */
async function pageOf({ folder, file }: Site): Promise<Uint8Array> {
  const html = await readFile(join(folder, 'index.html'), 'utf8');
  const meta = file ? `<meta name="${GIVEN_FILE}" content="${encodeURIComponent(basename(file))}">` : '';
  return Buffer.from(html.replace('</head>', () => `${meta}</head>`));
}

/** Throws if there is no such thing. Files are read whole, so none stays open for a client that has left. */
async function find(site: Site, path: string): Promise<Required<Reply>> {
  const found = (body: Uint8Array, extension: string, caching: OutgoingHttpHeaders) => ({
    status: 200,
    headers: { 'Content-Type': TYPES[extension] ?? 'application/octet-stream', ...caching },
    body,
  });
  const unkept = { 'Cache-Control': 'no-store' };
  if (path === '/') return found(await pageOf(site), '.html', unkept);
  if (site.file && path === `/${GIVEN_FILE}`) return found(await readInput(site.file), '', unkept);
  const asset = join(site.folder, decodeURIComponent(path));
  if (!asset.startsWith(site.folder + sep)) throw new RangeError('outside the page');
  const body = await readFile(asset);
  const ETag = `"${createHash('sha1').update(body).digest('hex')}"`;
  return found(body, extname(asset), { 'Cache-Control': 'no-cache', ETag });
}

/** One range of bytes. HTTP lets a server answer several, or other units, with the whole. */
function partOf(whole: Required<Reply>, range: string): Reply {
  if (!/^bytes=[^,]*$/i.test(range)) return whole;
  const size = whole.body.length;
  const [, from, to] = /^bytes=(\d*)-(\d*)$/i.exec(range) ?? [];
  const first = from ? Number(from) : Math.max(0, size - Number(to));
  const last = from && to ? Math.min(Number(to), size - 1) : size - 1;
  if (!(first <= last))
    return refusal(416, 'There is no such range.', { 'Content-Range': `bytes */${size}` });
  return {
    status: 206,
    headers: { ...whole.headers, 'Content-Range': `bytes ${first}-${last}/${size}` },
    body: whole.body.subarray(first, last + 1),
  };
}

/** Never rejects. */
export async function replyTo({ method, url = '', headers }: IncomingMessage, site: Site): Promise<Reply> {
  if (!OWN_NAMES.test(headers.host ?? '')) return refusal(403, 'Open Hoverline at 127.0.0.1.');
  if (method !== 'GET' && method !== 'HEAD')
    return refusal(405, 'Files are only read.', { Allow: 'GET, HEAD' });
  try {
    const whole = await find(site, url.split('?')[0]);
    const { ETag } = whole.headers;
    if (ETag && ETag === headers['if-none-match']) return { status: 304, headers: whole.headers };
    return partOf(whole, headers.range ?? '');
  } catch (error) {
    return refusal(404, error instanceof InputError ? error.message : 'There is no such file.');
  }
}
