import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { readLink, writeGhost, writeLink } from '../../src/index.ts';
import { layoutHash } from '../../src/sim/replay/hash.ts';
import { lapOn, PAGE } from '../formats/link/support.js';
import { example } from '../play/support.js';
import { hoverline, startEditor } from '../support/command-line.js';
import { temporaryFiles } from '../support/page-files.js';

const FILE = 'public/examples/first-light.json';
const LAYOUT = example('first-light.json');
const { link: LINK } = await writeLink(LAYOUT, { page: PAGE });

test('link prints the link alone, and says what it lacks and whom it will not reach', async () => {
  const { status, stdout, stderr } = hoverline('link', 'test/fixtures/format-1.json');
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^http:\/\/127\.0\.0\.1:2159\/#\w+\n$/)]);
  expect(stderr).toMatch(/leaves out the reference image\n.*is this computer/s);
  expect(stderr).toContain(`${(stdout.length - 1).toLocaleString('en-US')} characters`);
  expect(hoverline('info', stdout).stderr).toMatch(
    /^warning: \S+#hl1x… ?: the link leaves out the reference image\n/,
  );
});

test('a message does not repeat a link, however it was pasted', () => {
  for (const pasted of [LINK.replace(/.{60}/g, '$&\n> '), `${LINK.replace('#', '%23')} Try it!`])
    expect(hoverline('simulate', pasted, '--via', '7').stderr).toMatch(/^hoverline: \S+hl1x…: route 7 is/);
});

test('it takes a ghost of its own track, which stays when the link is given another page', async () => {
  const lap = lapOn(LAYOUT);
  const [ghost] = temporaryFiles({ 'lap.json': writeGhost(lap) });
  const { json } = hoverline('link', FILE, '--ghost', ghost, '--page', `${PAGE}?file=a`, '--json');
  const facts = { layoutHash: layoutHash(LAYOUT), lapTime: lap.lapTime, dropped: [], warnings: [] };
  expect(json).toEqual({ link: expect.stringContaining(`${PAGE}#`), length: json.link.length, ...facts });
  const moved = hoverline('link', json.link, '--page', 'example.net').stdout;
  expect([moved.split('#')[0], (await readLink(moved)).ghost.lapTime]).toEqual([
    'https://example.net/',
    lap.lapTime,
  ]);
  const other = hoverline('link', 'public/examples/vertigo.json', '--ghost', ghost);
  expect(other).toMatchObject({ status: 2, stderr: expect.stringContaining('another track') });
});

test('a link stands for a file, and is never fetched', async () => {
  let connections = 0;
  const server = createServer().on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const page = `http://127.0.0.1:${server.address().port}/`;
  const link = LINK.replace(PAGE, page);
  expect(hoverline('simulate', link, '--json').json.hash).toBe(
    hoverline('simulate', FILE, '--json').json.hash,
  );
  const [output, namesake] = temporaryFiles({ 'out.json': '', 'a#hl1x.json': readFileSync(FILE) });
  hoverline('convert', link, output);
  expect(readFileSync(output, 'utf8')).toBe(readFileSync(FILE, 'utf8'));
  expect(hoverline('info', namesake).status).toBe(0);
  expect(hoverline('check', link.slice(0, -9))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^hoverline: the link is cut short by 9 characters.*\n$/),
  });
  expect(hoverline('info', `${page}track.json`).stderr).toContain('holds no layout');
  await new Promise((resolve) => setTimeout(resolve, 50));
  expect(connections).toBe(0);
});

test("the editor is served with the link's fragment", async () => {
  const { url, stop } = await startEditor(LINK);
  stop();
  expect(new URL(url)).toMatchObject({ hostname: '127.0.0.1', hash: new URL(LINK).hash });
});
