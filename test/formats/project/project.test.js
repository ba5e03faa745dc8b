import { expect, test } from 'vitest';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { projectText } from '../../../src/formats/project/write-project.ts';
import { readLayout, writeLayout } from '../../../src/formats/registry.ts';
import { DEFAULT_SHAPE, EMPTY_LAYOUT } from '../../../src/layout/create.ts';
import { differsFromDefault } from '../../../src/layout/key-kinds.ts';
import { LAYOUT_KEYS, NODE_KEYS, PLAY_KEYS, ROUTE_KEYS, ZONE_KEYS } from '../../../src/layout/keys.ts';
import { bytesOf, fixture, refusal, setPieces, textOf } from '../support.js';

const project = (keys) => bytesOf(JSON.stringify({ format: 'hoverline', version: 1, routes: [], ...keys }));
const withNode = (node) => project({ routes: [{ nodes: [{ position: [0, 0, 0] }, node] }] });

test('the format 1 fixture opens whole, and saves as the same text', async () => {
  const { layout, warnings } = await readLayout('format-1.json', fixture('format-1.json'));
  expect(warnings).toEqual([]);
  expect(projectText(layout)).toBe(textOf(fixture('format-1.json')));
  expect(layout.start).toBe(layout.routes[0].nodes[1].id);
  expect(layout.routes[1].link).toBe(layout.routes[2].id);
  expect(layout.play.ship.stats).toMatchObject({ Grip: 7.25, SteerSpeed: 1.85 });
});

test('the format 1 fixture sets every key of its version to something other than its default', () => {
  const { layout } = readProject(fixture('format-1.json'));
  const unused = ({ version1 }, items) =>
    version1.filter((row) => !items.some((item) => differsFromDefault(item, row))).map(({ key }) => key);
  const nodes = layout.routes.flatMap((route) => route.nodes);
  expect([
    ...unused(LAYOUT_KEYS, [layout]),
    ...unused(PLAY_KEYS, [layout.play]),
    ...unused(ROUTE_KEYS, layout.routes),
    ...unused(NODE_KEYS, nodes),
    ...unused(ZONE_KEYS, layout.zones),
  ]).toEqual([]);
});

test('everything but a position may be left out', () => {
  const { layout } = readProject(withNode({ position: [1, 2, 3] }));
  expect(layout).toMatchObject({ ...EMPTY_LAYOUT, routes: [{ ...ROUTE_KEYS.defaults, nodes: [{}, {}] }] });
  expect(layout.routes[0].nodes[1]).toEqual({
    ...NODE_KEYS.defaults,
    id: expect.any(Number),
    position: [1, 2, 3],
  });
  expect(layout.routes[0].nodes[1].shape).toBe(DEFAULT_SHAPE);
});

test('moving a node changes one line, and loses no digit', () => {
  const layout = setPieces();
  const [main, pit] = layout.routes;
  const nodes = pit.nodes.with(1, { ...pit.nodes[1], position: [-12.1 / 3, 1e-9, 45] });
  const moved = projectText({ ...layout, routes: [main, { ...pit, nodes }] });
  const before = projectText(layout).split('\n');
  expect(moved.split('\n').filter((line, at) => line !== before[at])).toHaveLength(1);
  expect(readProject(bytesOf(moved)).layout.routes[1].nodes[1].position).toEqual([-12.1 / 3, 1e-9, 45]);
});

test('a BOM, CRLF and the letter case of names and extensions change nothing', async () => {
  const clean = textOf(fixture('format-1.json'));
  const saved = `\uFEFF${clean.replaceAll('\n', '\r\n').replace('Highway', 'HIGHWAY').replace('"2280"', '2280')}`;
  expect(projectText((await readLayout('A.JSON', bytesOf(saved))).layout)).toBe(clean);
});

test("a node's id in a file is an unknown key, and the layout's is not", () => {
  expect(readProject(project({ id: 'gauntlet' })).warnings).toEqual([]);
  const { layout, warnings } = readProject(withNode({ position: [0, 0, 1], id: -5 }));
  expect(warnings).toEqual(['unknown keys are ignored: "id" in routes[0].nodes[1]']);
  expect(layout.routes[0].nodes[1].id).toBeGreaterThan(0);
});

test('unknown keys are named once each, with a place', () => {
  const nodes = [0, 1].map((z) => ({ position: [0, 0, z], tlit: 5 }));
  expect(readProject(project({ owner: 'me', routes: [{ nodes }] })).warnings).toEqual([
    'unknown keys are ignored: "tlit" in routes[0].nodes[0], "owner"',
  ]);
});

test.each([
  [project({ version: 2, routes: 'changed' }), 'project version 2 is newer than version 1'],
  [project({ format: 'other' }), 'not a Hoverline project'],
  [project({ routes: undefined }), 'routes is missing'],
  [withNode({}), 'routes[0].nodes[1].position is missing'],
  [withNode({ position: [0, 0] }), 'routes[0].nodes[1].position must be a list of three numbers'],
  [withNode({ position: [0, 0, 1], tilt: '5' }), 'routes[0].nodes[1].tilt must be a number'],
  [withNode({ position: [0, 0, 1e9] }), 'route 0, node 1: a coordinate is 1000000000'],
  [project({ routes: [{ nodes: [], network: 'Canal' }] }), 'routes[0].network must be one of Road, Rail'],
  [project({ routes: [{ nodes: [], link: 3 }] }), 'routes[0].link is 3, but the file has 1 route'],
  [project({ play: { physics: { toString: 1 } } }), 'play.physics must be one of 2159'],
  [project({ start: { route: 0, node: 4 } }), 'there is no such node'],
  [project({ reference: { data: 'https://example.invalid/a.png' } }), 'reference.data must be a data: URL'],
  [bytesOf('{\n"format": "hoverline"\n"version": 1}'), 'line 3: this is not valid JSON'],
  [new Uint8Array([0xff, 0xfe, 0x7b, 0]), 'not UTF-8'],
  [bytesOf('{\n"routes": ['), 'cut short: its JSON ends unfinished at line 2'],
  [bytesOf('{\n"format": "hov'), 'cut short: its JSON ends unfinished at line 2'],
  [bytesOf('['.repeat(2_000_001)), 'far more lists and objects'],
  [new Uint8Array(), 'the file is empty'],
])('bad project %# is refused with its cause', async (bytes, cause) => {
  const message = await refusal(() => readLayout('bad.json', bytes));
  expect(message).toMatch(/^bad\.json: /);
  expect(message).toContain(cause);
});

test('an unknown extension is refused with those that work', async () => {
  expect(await refusal(() => readLayout('a.fbx', project()))).toMatch(
    /not read from "\.fbx" files; use \.json, \.ctl/,
  );
  expect(await refusal(() => writeLayout('a', EMPTY_LAYOUT))).toMatch(
    /files without an extension; use .*\.glb/,
  );
});
