import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  truncateSync,
} from 'node:fs';
import { get } from 'node:http';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { projectText } from '../../src/formats/project/write-project.ts';
import { setPieces } from '../formats/support.js';
import { hoverline, startEditor } from '../support/command-line.js';
import { layoutOf, routeThrough } from '../support/layouts.js';
import { temporaryFiles } from '../support/page-files.js';

const [pieces, straight, zones, empty, cut, huge] = temporaryFiles({
  'pieces.JSON': projectText(setPieces()),
  'straight.json': projectText(
    layoutOf(
      routeThrough([
        [0, 0, 0],
        { position: [0, 0, 20], jump: true },
        { position: [0, 0, 30], teleporter: true },
        [0, 0, 90],
        [0, 0, 100],
      ]),
    ),
  ),
  'zones.xml': '<Zone><General GripMultiplier="2" /></Zone>',
  'empty.json': projectText(layoutOf()),
  'cut.ctl': new Uint8Array([10, 0, 0, 0, 1, 0]),
  'huge.trm': '',
});
truncateSync(huge, 65 * 1024 * 1024);
const beside = (name) => join(dirname(pieces), name);

test('info counts a jump as its chord and a teleporter as nothing', () => {
  const length = expect.closeTo(40, 6);
  expect(hoverline('info', straight, '--json').json).toMatchObject({
    routes: [{ nodes: 5, closed: false, length, sections: 15 }],
    junctions: 0,
    jumps: 1,
    teleporters: 1,
    zones: 0,
    circuit: false,
    lapLength: length,
  });
  expect(hoverline('info', pieces).stdout).toMatch(/a circuit\nJunctions +2\n/);
});

test('convert names what is dropped, and zones come back from XML', () => {
  const { status, stderr } = hoverline('convert', pieces, beside('out.CTL'));
  expect([status, stderr]).toEqual([
    0,
    expect.stringContaining('drops 1 zone, the teleporter flag on 1 node'),
  ]);
  hoverline('convert', pieces, beside('out.xml'));
  hoverline('convert', beside('out.CTL'), beside('back.json'), '--zones', beside('out.xml'));
  expect(JSON.parse(readFileSync(beside('back.json'), 'utf8'))).toMatchObject({
    name: 'out',
    zones: [{ name: 'Lift', gravity: 0.5 }],
  });
  expect(hoverline('convert', pieces, beside('out.trm')).stdout).toMatch(
    /Junction, fork on the left: section \d+/,
  );
});

test('a failed convert leaves the old file and no other, and a link is written through', () => {
  const [target] = temporaryFiles({ 'kept.obj': 'precious' });
  const folder = dirname(target);
  mkdirSync(join(folder, 'folder.obj'));
  expect(hoverline('convert', empty, target).status).toBe(2);
  expect(hoverline('convert', straight, join(folder, 'folder.obj')).status).toBe(2);
  expect([readFileSync(target, 'utf8'), readdirSync(folder).sort()]).toEqual([
    'precious',
    ['folder.obj', 'kept.obj'],
  ]);
  symlinkSync(target, join(folder, 'link.obj'));
  hoverline('convert', straight, join(folder, 'link.obj'));
  expect(lstatSync(join(folder, 'link.obj')).isSymbolicLink()).toBe(true);
  expect(readFileSync(target, 'utf8')).toContain('o Floor');
});

test.each([
  [['info', beside('absent.json')], 'absent.json: no such file or directory'],
  [['info', dirname(pieces)], 'this is a folder'],
  [['info', cut], 'cut.ctl: the file is cut short'],
  [['info', huge], 'huge.trm: the file is 65 MB; the limit is 64 MB'],
  [['info', zones], 'zones.xml: XML holds zones or a ship'],
  [['info', straight, '--zones', cut], 'cut.ctl: '],
  [['info', straight, '--scale', 'big'], 'It must be a number'],
  [['info'], "missing required argument 'file'"],
  [['inf', straight], '"inf" is neither a command nor a layout file'],
  [['convert', straight, beside('out.fbx')], 'out.fbx: layouts are not written to ".fbx" files'],
  [['convert', straight, beside('nowhere/out.obj')], 'out.obj: no such file or directory'],
  [[cut, '--no-open'], 'cut.ctl: the file is cut short'],
])('bad use %# exits with 2 and one line', (args, cause) => {
  const { status, stdout, stderr } = hoverline(...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^hoverline: [^\n]+\n$/);
  expect(stderr).toContain(cause);
  expect(existsSync(beside('out.fbx'))).toBe(false);
});

describe('the server', () => {
  let editor;
  beforeAll(async () => {
    editor = await startEditor(straight);
  });
  afterAll(() => editor.stop());

  const statusOf = (path, headers) =>
    new Promise((resolve) =>
      get(editor.url, { path, headers }, (response) => resolve(response.resume().statusCode)),
    );

  test('gives the page and the one file on loopback', async () => {
    expect(editor.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect(await (await fetch(editor.url)).text()).toContain(
      '<meta name="given-file" content="straight.json">',
    );
    expect(await (await fetch(`${editor.url}given-file`)).text()).toBe(readFileSync(straight, 'utf8'));
    expect(await statusOf('/main.js')).toBe(200);
  });

  test('gives nothing else, and nothing under another name', async () => {
    for (const path of [
      '/../cli.js',
      '/%2e%2e/cli.js',
      '/pieces.JSON',
      '/given-file/../zones.xml',
      '/%',
      '/%00',
    ]) {
      expect([path, await statusOf(path)]).toEqual([path, 404]);
    }
    expect(await statusOf('/given-file', { host: 'elsewhere.invalid' })).toBe(403);
  });

  test('says so when its port is taken', () => {
    const { port } = new URL(editor.url);
    expect(hoverline('--port', port, '--no-open')).toMatchObject({
      status: 2,
      stderr: `hoverline: port ${port}: address already in use\n`,
    });
  });
});

test('the manual has every command and option', () => {
  const manual = readFileSync('docs/command-line.md', 'utf8');
  const { stdout } = hoverline('--help');
  const commands = [...stdout.matchAll(/^ {2}(\w+) \[options\]/gm)].map(([, name]) => name);
  const helps = stdout + commands.map((name) => hoverline(name, '--help').stdout).join('');
  const wanted = [...commands.map((name) => `## ${name}\n`), ...helps.match(/(?<=^ {2})--[\w-]+/gm)];
  expect(commands).toContain('convert');
  expect(wanted.filter((text) => !manual.includes(text))).toEqual([]);
});
