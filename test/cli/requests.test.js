import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startEditor } from '../support/command-line.js';
import { temporaryFiles } from '../support/page-files.js';

const EXAMPLE = 'public/examples/first-light.json';
const PAGE = readFileSync('public/index.html', 'latin1');
const [given] = temporaryFiles({ 'given.json': readFileSync(EXAMPLE) });

let editor;
beforeAll(async () => {
  editor = await startEditor(given);
});
afterAll(() => editor.stop());

/** Sends what no client library would. With `leave`, it hangs up at the first bytes of the reply. */
async function ask(line, headers = [], leave = false) {
  const socket = connect(new URL(editor.url).port, '127.0.0.1').setEncoding('latin1');
  await once(socket, 'connect');
  let reply = '';
  socket.on('data', (text) => {
    reply += text;
    if (leave) socket.resetAndDestroy();
  });
  socket.write([`${line} HTTP/1.1`, 'Host: localhost', 'Connection: close', ...headers, '', ''].join('\r\n'));
  await new Promise((resolve) => socket.on('error', resolve).on('close', resolve));
  return {
    status: Number(reply.slice(9, 12)),
    head: reply,
    body: reply.slice(reply.indexOf('\r\n\r\n') + 4),
  };
}

test.each([
  ['bytes=9-2', 416],
  ['bytes=99999999-', 416],
  ['bytes=-0', 416],
  ['bytes=-', 416],
  ['bytes=a-b', 416],
  ['bytes=-5-9', 416],
  ['bytes=0-0', 206, '<'],
  ['bytes=2-8', 206, 'doctype'],
  ['bytes=-8', 206, PAGE.slice(-8)],
  [`bytes=3-${'9'.repeat(400)}`, 206, PAGE.slice(3)],
  ['bytes=0-1,5-6', 200, PAGE],
  ['laps=1-2', 200, PAGE],
])('range %# is answered as HTTP says', async (range, status, body = 'There is no such range.') => {
  expect(await ask('GET /index.html', [`Range: ${range}`])).toMatchObject({ status, body });
});

test('only GET and HEAD are served, and an unchanged file is not sent again', async () => {
  expect((await ask('DELETE /given-file')).status).toBe(405);
  const { status, head, body } = await ask('HEAD /main.js');
  expect([status, body, /content-type: text\/javascript/i.test(head)]).toEqual([200, '', true]);
  expect((await ask('GET /main.js', [`If-None-Match: ${/ETag: (\S+)/.exec(head)[1]}`])).status).toBe(304);
});

test('the given file may be replaced, deleted or made a folder meanwhile', async () => {
  writeFileSync(given, 'changed');
  expect(await ask('GET /given-file')).toMatchObject({ status: 200, body: 'changed' });
  rmSync(given);
  expect(await ask('GET /given-file')).toMatchObject({
    status: 404,
    body: `${given}: no such file or directory`,
  });
  mkdirSync(given);
  expect(await ask('GET /given-file')).toMatchObject({ status: 404, body: `${given}: this is a folder` });
  rmSync(given, { recursive: true });
  copyFileSync(EXAMPLE, given);
});

test('no request stops the server, or gets a file from outside the page', async () => {
  const joined = (...parts) =>
    fc.array(fc.constantFrom(...parts), { maxLength: 5 }).map((all) => all.join(''));
  const method = fc.constantFrom('GET', 'GET', 'GET', 'HEAD', 'POST', 'OPTIONS', 'CONNECT', 'get', '');
  const target = fc.oneof(
    fc.constantFrom(
      '/',
      '/main.js',
      '/index.html',
      '/given-file',
      '/../cli.js',
      '/..%2fcli.js',
      '*',
      `/${'a'.repeat(5000)}`,
    ),
    joined('/', '/', '..', '%2e', '%2f', '%', '%00', '%c0%af', '\0', '\\', '?', '#', 'é', 'chunks', 'cli.js'),
  );
  const header = fc.oneof(
    joined('-', '-', ',', ' ', '0', '2', '9', '1e9', '9'.repeat(30)).map((range) => `Range: bytes=${range}`),
    fc.constantFrom(
      'Expect: 100-continue',
      'Expect: x',
      'Upgrade: h2c',
      'Content-Length: -1',
      'Host:',
      'If-None-Match: *',
    ),
    fc.string(),
  );
  await fc.assert(
    fc.asyncProperty(
      method,
      target,
      fc.array(header, { maxLength: 3 }),
      fc.boolean(),
      async (verb, path, headers, leave) => {
        const { status, body } = await ask(`${verb} ${path}`, headers, leave);
        expect([status < 500, body.startsWith('#!')]).toEqual([true, false]);
      },
    ),
    { numRuns: 500 },
  );
  expect((await ask('GET /')).status).toBe(200);
});
