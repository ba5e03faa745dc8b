import { expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { PIECE_KINDS } from '../../src/edits/piece-paths.ts';
import { EMPTY_LAYOUT } from '../../src/layout/create.ts';
import { runRace } from '../../src/sim/race/race.ts';
import { openEditor } from '../editor/support.js';
import { degreesBetween, neighbours, ringsIn } from '../support/geometry.js';
import { circle, layoutOf, line, routeThrough } from '../support/layouts.js';

/** Builds a piece on from [0, 0, 0], heading along +Z, and returns its rings. */
function build(kind, numbers = {}, side = 'right') {
  const editor = openEditor({
    ...layoutOf(
      routeThrough([
        [0, 0, -60],
        [0, 0, 0],
      ]),
    ),
    sectionLength: 0.5,
  });
  Object.assign(editor.tools.pieces[kind], numbers);
  editor.tools.pieceSide = side;
  editor.run(`piece.${kind}`);
  return { editor, rings: editor.session.track.spans().slice(1).flatMap(ringsIn) };
}

const worst = (rings, error) => Math.max(...rings.map((ring) => Math.abs(error(ring))));

test('a straight has its length and rise', () => {
  const { editor, rings } = build('straight', { length: 50, rise: 5 });
  expect(editor.nodes().at(-1).position).toEqual([0, 5, 50]);
  expect(worst(rings, ({ centre }) => centre[1] - centre[2] / 10)).toBeLessThan(1e-5);
});

test.each([
  ['right', 1],
  ['left', -1],
])('an arc to the %s keeps its radius, and is banked into the turn', (side, hand) => {
  const { editor, rings } = build('arc', { radius: 30, angle: 180, bank: 20 }, side);
  expect(worst(rings, ({ centre }) => vec3d.distance(centre, [30 * hand, 0, 0]) - 30)).toBeLessThan(0.001);
  expect(editor.nodes().at(-1).position).toEqual([60 * hand, 0, 0]);
  expect(editor.nodes()[4]).toMatchObject({ tilt: -20 * hand, maglock: false });
});

test('a node added after an arc carries straight on from it', () => {
  const { editor } = build('arc', { radius: 30, angle: 90 });
  editor.run('node.add');
  const rings = ringsIn(editor.session.track.spans().at(-1));
  expect(worst(rings, ({ centre }) => centre[2] - 30)).toBeLessThan(1e-4);
});

test('a helix keeps its radius and climbs evenly, and is maglocked when banked steeply', () => {
  const { editor, rings } = build('helix', { radius: 20, turns: 2, rise: 9, bank: 70 });
  expect(worst(rings, ({ centre: [x, , z] }) => Math.hypot(x - 20, z) - 20)).toBeLessThan(0.005);
  expect(editor.nodes().at(-1).position).toEqual([0, 18, 0]);
  expect(
    editor
      .nodes()
      .slice(1, -1)
      .every(({ maglock }) => maglock),
  ).toBe(true);
});

test('a loop is round, faces its centre all the way, and comes out beside its entry', () => {
  const { editor, rings } = build('loop', { radius: 15, offset: 7 });
  expect(worst(rings, ({ centre: [, y, z] }) => Math.hypot(y - 15, z) - 15)).toBeLessThan(0.01);
  expect(
    worst(rings, ({ centre: [, y, z], up }) => degreesBetween(up, vec3d.normalize([0, 15 - y, -z]))),
  ).toBeLessThan(3);
  expect(editor.nodes().at(-1)).toMatchObject({ position: [7, 0, 0], tilt: 0, maglock: false });
  expect(
    editor
      .nodes()
      .slice(1, -1)
      .every(({ maglock }) => maglock),
  ).toBe(true);
});

test('a corkscrew rolls once round its axis, and the track after it does not roll back', () => {
  const editor = openEditor({
    ...layoutOf(
      routeThrough([
        [0, 0, -60],
        [0, 0, 0],
        [0, 0, 140],
      ]),
    ),
    sectionLength: 0.5,
  });
  editor.pick(0, 1);
  editor.run('piece.corkscrew');
  const spans = editor.session.track.spans();
  const rings = spans.slice(1, -1).flatMap(ringsIn);
  expect(worst(rings, ({ centre: [x, y] }) => Math.hypot(x, y - 3) - 3)).toBeLessThan(0.05);
  const rolled = neighbours(rings).reduce((sum, [a, b]) => sum + degreesBetween(a.up, b.up), 0);
  expect(rolled).toBeCloseTo(360, -1);
  expect(worst(ringsIn(spans.at(-1)), ({ up }) => up[1] - 1)).toBeLessThan(1e-6);
});

test.each(['straight', 'corkscrew'])(
  'a %s replaces the nodes that it runs past, and so never doubles back',
  (kind) => {
    const editor = openEditor(layoutOf(routeThrough(line([0, 0, -30], [0, 0, 150], 7))));
    editor.tools.pieces[kind].length = 89;
    editor.pick(0, 1);
    editor.run(`piece.${kind}`);
    const along = editor.nodes().map(({ position }) => position[2]);
    expect(along).toEqual(along.toSorted((a, b) => a - b));
    expect(along.slice(-3)).toEqual([89, 120, 150]);
  },
);

test.each([
  ['a jump', { position: [0, 0, 20], jump: true }],
  ['a node off to the side', { position: [15, 0, 20] }],
])('a straight leaves %s, and what follows it', (_, node) => {
  const editor = openEditor(layoutOf(routeThrough([...line([0, 0, -60], [0, 0, 0], 3), node, [0, 0, 30]])));
  editor.pick(0, 1);
  editor.tools.pieces.straight.length = 65;
  editor.run('piece.straight');
  expect(editor.nodes().slice(-2)).toMatchObject([node, { position: [0, 0, 30] }]);
});

test('tilts that are set after a corkscrew keep its whole turn, and resetting them all takes it out', () => {
  const editor = openEditor(layoutOf(routeThrough(line([0, 0, -100], [0, 0, 300], 5))));
  editor.pick(0, 1);
  editor.run('piece.corkscrew');
  const count = editor.nodes().length;
  const tiltAfter = (id) => {
    editor.run(id);
    return editor.nodes()[count - 2].tilt;
  };
  editor.pick(0, count - 2);
  editor.tools.customTilt = 20;
  expect(['tilt.custom', 'tilt.to180', 'tilt.zero'].map(tiltAfter)).toEqual([-340, -180, -360]);
  editor.pick(0, ...editor.nodes().keys());
  expect(tiltAfter('tilt.zero')).toBe(0);
});

test('resetting tilts on both sides of a closure rolls neither', () => {
  const nodes = circle(60, 6).map((position, i) => ({ position, tilt: [5, 0, 180, 360, 360, 365][i] }));
  const editor = openEditor(layoutOf(routeThrough(nodes, { closed: true })));
  editor.pick(0, 5, 0);
  editor.run('tilt.zero');
  expect(editor.nodes().map(({ tilt }) => tilt)).toEqual([0, 0, 180, 360, 360, 360]);
});

test.each(PIECE_KINDS)('the autopilot flies the default %s without a respawn', (kind) => {
  const { editor } = build(kind);
  editor.run('node.add');
  const layout = { ...editor.session.layout, sectionLength: 2 };
  editor.session.replace(layout);
  expect(runRace(editor.session.track, layout, {})).toMatchObject({ finished: true, respawns: 0 });
});

test('a piece begins a route in an empty layout', () => {
  const editor = openEditor(EMPTY_LAYOUT);
  editor.run('piece.straight');
  expect(editor.nodes().map(({ position }) => position)).toEqual([
    [0, 0, 0],
    [0, 0, 40],
  ]);
});
