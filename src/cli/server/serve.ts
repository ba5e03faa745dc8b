// Serves the built page, and the one file given, to this machine only.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Command } from 'commander';
import { findFragment } from '../../formats/link/fragment.ts';
import { USUAL_PORT } from '../../formats/link/reach.ts';
import { aboutFile, extensionOf } from '../../formats/registry.ts';
import { InputError } from '../../layout/input-error.ts';
import { explainSystemError, isLink, loadLayout } from '../files.ts';
import { wholeNumberFrom } from '../options.ts';
import { warn, writeStdout } from '../output.ts';
import { replyTo, type Site } from './replies.ts';

const HOST = '127.0.0.1';

/** The browser keeps autosaves by port, so the usual one is used whenever it is free. */
const SPARE_PORTS = 20;

function serverOf(site: Site): Server {
  return createServer(async (request, response) => {
    const { status, headers, body } = await replyTo(request, site);
    response.writeHead(status, { ...headers, ...(body && { 'Content-Length': body.length }) }).end(body);
  });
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
    .argument('[file]', 'a layout or a link to open in the editor')
    .option(
      '--port <number>',
      `the port to serve on (default: ${USUAL_PORT} if free)`,
      wholeNumberFrom(0, 65_535),
    )
    .option('--no-open', 'print the address without starting a browser')
    // Checked below, where a mistyped command can be told from a file.
    .allowExcessArguments()
    .action(async (file: string | undefined, { port, open }: { port?: number; open: boolean }) => {
      const link = file !== undefined && isLink(file) ? file : undefined;
      if (file !== undefined && !link && !extensionOf(file) && !existsSync(file)) {
        throw new InputError(`"${file}" is neither a command nor a layout file; see hoverline --help`);
      }
      if (program.args.length > 1)
        throw new InputError(`the editor opens one file, not ${program.args.length}`);
      if (file !== undefined) await loadLayout(file, {}, 'the editor offers to close it');
      const server = serverOf({ folder, file: link ? undefined : file });
      await listen(server, port ?? USUAL_PORT, port === undefined ? SPARE_PORTS : 0);
      // Such as a connection that cannot be accepted, for want of file descriptors.
      server.on('error', ({ message }) => warn(message));
      const url = `http://${HOST}:${(server.address() as AddressInfo).port}/${link ? `#${findFragment(link)}` : ''}`;
      writeStdout(`Hoverline is at ${url} (Ctrl+C stops it)\n`);
      if (open) await openBrowser(url);
    });
}
