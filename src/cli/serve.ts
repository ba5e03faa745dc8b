// Serves the built page, and the one file given, to this machine only.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import type { Command } from 'commander';
import { aboutFile, extensionOf } from '../formats/registry.ts';
import { InputError } from '../layout/input-error.ts';
import { explainSystemError, loadLayout, readInput } from './files.ts';
import { wholeNumberFrom } from './options.ts';
import { warn } from './output.ts';

const HOST = '127.0.0.1';

/** The browser keeps autosaves by port, so the same one is used whenever it is free. */
const USUAL_PORT = 2159;
const SPARE_PORTS = 20;

/** Another site can point a name of its own at this machine, but cannot make the browser send one of these. */
const OWN_NAMES = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const GIVEN_FILE = 'given-file';

/** The page, told where the given file is and what it is called. */
async function pageFor(folder: string, file: string | undefined): Promise<string> {
  const html = await readFile(join(folder, 'index.html'), 'utf8');
  if (file === undefined) return html;
  const meta = `<meta name="${GIVEN_FILE}" content="${encodeURIComponent(basename(file))}">`;
  return html.replace('</head>', () => `${meta}</head>`);
}

async function createHandler(folder: string, file: string | undefined): Promise<RequestListener> {
  const { default: sirv } = await import('sirv');
  const serveAsset = sirv(folder, { dev: true, etag: true });
  return (request, response) => {
    const send = (status: number, type: string, body: string | Uint8Array) =>
      response.writeHead(status, { 'Content-Type': type, 'Cache-Control': 'no-store' }).end(body);
    const sendWhenRead = (type: string, body: Promise<string | Uint8Array>) =>
      body.then(
        (content) => send(200, type, content),
        (error: Error) => send(404, 'text/plain', error.message),
      );
    const path = request.url?.split('?')[0];
    if (!OWN_NAMES.test(request.headers.host ?? '')) send(403, 'text/plain', `Open Hoverline at ${HOST}.`);
    else if (path === '/') sendWhenRead('text/html; charset=utf-8', pageFor(folder, file));
    else if (file && path === `/${GIVEN_FILE}`) sendWhenRead('application/octet-stream', readInput(file));
    else serveAsset(request, response);
  };
}

async function listen(server: Server, port: number, spares: number): Promise<void> {
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    if (spares > 0) return listen(server, port + 1, spares - 1);
    await aboutFile(`port ${port}`, () => explainSystemError(error as NodeJS.ErrnoException));
  }
}

async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import('open');
  const explain = () => warn('no browser could be started; open the address yourself');
  await open(url).then((child) => child.on('error', explain), explain);
}

/** `folder` holds the built page. */
export function addServe(program: Command, folder: string): void {
  program
    .argument('[file]', 'a layout to open in the editor')
    .option(
      '--port <number>',
      `the port to serve on (default: ${USUAL_PORT} if free)`,
      wholeNumberFrom(0, 65_535),
    )
    .option('--no-open', 'print the address without starting a browser')
    // Checked below, where a mistyped command can be told from a file.
    .allowExcessArguments()
    .action(async (file: string | undefined, { port, open }: { port?: number; open: boolean }) => {
      if (file !== undefined && !extensionOf(file)) {
        throw new InputError(`"${file}" is neither a command nor a layout file; see hoverline --help`);
      }
      if (program.args.length > 1)
        throw new InputError(`the editor opens one file, not ${program.args.length}`);
      if (file !== undefined) await loadLayout(file, {}, 'the editor offers to close it');
      const server = createServer(await createHandler(folder, file));
      await listen(server, port ?? USUAL_PORT, port === undefined ? SPARE_PORTS : 0);
      const url = `http://${HOST}:${(server.address() as AddressInfo).port}/`;
      console.log(`Hoverline is at ${url} (Ctrl+C stops it)`);
      if (open) await openBrowser(url);
    });
}
