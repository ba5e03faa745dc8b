// The list for Unity, and the GLB's empties, are held to the written files as other readers see them.
import { NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { beforeAll, describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { rangesOf } from '../../src/formats/hand-off/wording.ts';
import { writeLayout } from '../../src/formats/registry.ts';
import { readTrmMeshes } from '../../src/formats/trm/container.ts';
import { createJumpZone, createZone } from '../../src/layout/create.ts';
import { axesOfEuler } from '../../src/math/euler.ts';
import { brokenCircuits, circuit, ovalPoints, ovalWithLane, straight } from '../sim/courses.js';
import { layoutOf, routeThrough } from '../support/layouts.js';
import { chunked, mirrored, near } from './set-pieces.js';
import { setPieces } from './support.js';

/** `changes` are by "route/node". */
const withNodes = (layout, changes) => ({
  ...layout,
  routes: layout.routes.map((route, r) => ({
    ...route,
    nodes: route.nodes.map((node, n) => ({ ...node, ...changes[`${r}/${n}`] })),
  })),
});
const pad = (at, side = 'both', kind = 'speed') => ({ at, side, kind });
const RECHARGE = { recharge: true };
const LIFT = { name: 'Lift', position: [60, 2, 15], rotation: [-30, 180, 0], scale: [8, 6, 30] };
const NUMBERS = { engine: [2, 2, 1.3, 1.1, 1.2], push: [10, 5, 0, 0, -40] };

/** Pads on the first straight, in the corkscrew and beyond the jump, and a pit lane. */
const FITTED = {
  ...withNodes(setPieces(), {
    '0/0': { pads: [pad(0.25, 'left'), pad(0.25, 'right', 'weapon'), pad(0.75)] },
    '0/6': { pads: [pad(0.3, 'right')] },
    '0/9': { pads: [pad(1, 'left')] },
    '1/0': RECHARGE,
    '1/1': RECHARGE,
    '1/2': RECHARGE,
  }),
  jumpZones: [createJumpZone({ ...LIFT, ...NUMBERS })],
};
const handOffOf = async (layout, name = 'a.trm') => (await writeLayout(name, layout)).handOff;

/** Each floor tile's four corners, from its two triangles. */
function tilesIn(bytes) {
  const { positions, indices } = readTrmMeshes(bytes).floor;
  const points = chunked(positions, 3);
  return chunked(indices, 6).map((entries) => [0, 1, 2, 5].map((entry) => points[entries[entry]]));
}
const middleOf = (corners) => [0, 1, 2].map((axis) => corners.reduce((sum, at) => sum + at[axis], 0) / 4);
const closeTo = (point) => [...point].map((value) => expect.closeTo(value, 2));

describe('a TRM', () => {
  let written, handOff, tiles;
  beforeAll(async () => {
    written = await writeLayout('a.trm', FITTED);
    ({ handOff } = written);
    tiles = tilesIn(written.bytes);
  });

  test("numbers each tile as the file's triangles lie", () => {
    expect(handOff.places).toHaveLength(8 + 6);
    for (const { tile, position } of handOff.places) expect(middleOf(tiles[tile])).toEqual(closeTo(position));
    expect(handOff.tiles.speed.slice(0, 3).map((tile) => middleOf(tiles[tile]))).toEqual(
      [
        [-1, 0, 5],
        [1, 0, 15],
        [-1, 0, 15],
      ].map(closeTo),
    );
    expect([handOff.tiles.speed.slice(0, 3), handOff.tiles.weapon]).toEqual([[5, 14, 15], [4]]);
  });

  test('recharges the whole pit lane, which is entered where its fork is wired', () => {
    const [, from, to] = /fork on the left: section (\d+) to section (\d+)/
      .exec(written.notes.join('\n'))
      .map(Number);
    expect(handOff.tiles.recharge).toEqual([...tiles.keys()].slice(2 * to));
    expect(handOff.pitEntrances).toMatchObject([{ section: from, route: 0, node: 1 }]);
    expect(handOff.lines).toContain(`Recharge tiles  ${2 * to}–${tiles.length - 1}`);
  });

  test('gives 2280 a pad in the middle of one tile, and a row with no gap across both', () => {
    const at = (section) => handOff.pads3d.filter((each) => each.section === section);
    expect(at(2)).toMatchObject([
      { kind: 'speed', position: [-1, 0.05, 5], rotation: [0, 0, 0] },
      { kind: 'weapon', position: [1, 0.05, 5] },
    ]);
    expect(at(7).map(({ position }) => position[0])).toEqual([-1.5, -0.5, 0.5, 1.5]);
    const rolled = handOff.places.find(({ node }) => node === 6);
    const [{ position, rotation }] = at(rolled.section);
    const { up, forward } = axesOfEuler(rotation);
    expect([position, forward]).toEqual(
      [vec3d.addScaled(rolled.position, up, 0.05), [0, 0, -1]].map(closeTo),
    );
    expect(up[1]).toBeLessThan(0.5);
  });

  test("gives a jump zone's box, direction and ten numbers", () => {
    expect(handOff.jumpZones).toEqual([{ ...LIFT, ...NUMBERS, direction: [0, 0.5, -0.866] }]);
    expect(handOff.lines.join('\n')).toMatch(
      /"Lift".*Multiplier +2 +2 +1.3 +1.1 +1.2\nPush Speed +10 +5 +0 +0 +-40$/s,
    );
  });
});

test('the grid lies behind the start line, wherever that is, and alone it takes one line', async () => {
  const oval = circuit(ovalPoints());
  const layout = { ...oval, start: oval.routes[0].nodes[2].id };
  const { handOff, notes, bytes } = await writeLayout('a.trm', layout);
  const tiles = tilesIn(bytes);
  expect(tiles[2 * handOff.startLine.section][1]).toEqual(near([0, 0, 50]));
  expect(handOff.places.map(({ tile }) => Math.sign(middleOf(tiles[tile])[0]))).toEqual([
    -1, 1, -1, 1, -1, 1, -1, 1,
  ]);
  expect(handOff.brief).toBe(
    'In Unity, the start line is section 26, and the spawn tiles are 12, 17, 20, 25, 28, 33, 36, 41.',
  );
  expect(notes.join()).not.toMatch(/spawn|start/);
  expect((await handOffOf(layout, 'a.ctl')).brief).toMatch(
    /line is at \(0, 0, 50\), and the spawn tiles run from \(-1, 0, 39/,
  );
});

test("a CTL has the same list, and says that its numbers are not the file's", async () => {
  const [trm, ctl] = [await handOffOf(FITTED), await handOffOf(FITTED, 'a.ctl')];
  expect(ctl).toEqual({ ...trm, numbersAreTheFiles: false, lines: expect.any(Array) });
  expect(ctl.lines.slice(0, 3).join(' ')).toContain('hold only for a TRM');
  expect(ctl.lines.join('\n')).toMatch(/speed +5 +2 +left +route 0, node 0 \+ 25% +\(-1, 0, 5\)/);
});

test('it says where the game will differ from what was flown', async () => {
  const nodes = {
    '0/0': { ...RECHARGE, pads: [pad(0.03), pad(0.9, 'left')] },
    '0/2': { jump: true, pads: [pad(0.5)] },
    '0/4': { pads: [pad(0.5)] },
  };
  const jumpZones = [
    createJumpZone({ name: 'Off', muted: true }),
    createJumpZone({ engine: [0, 1, 1, 1, 1] }),
  ];
  const handOff = await handOffOf({ ...withNodes(straight(), nodes), jumpZones });
  expect(handOff.cautions).toEqual([
    expect.stringMatching(/the grid takes the place of the pads on these tiles: 2\.$/),
    expect.stringMatching(/will not in the game: 2–3, 7, .*, 31, 91\.$/),
    expect.stringContaining('2 pads'),
    expect.stringContaining('"Off"'),
    expect.stringContaining('0.001 stands for it'),
  ]);
  expect(handOff.jumpZones).toMatchObject([{ engine: [0.001, 1, 1, 1, 1] }]);
  expect(
    Object.values(handOff.tiles)
      .flat()
      .sort((a, b) => a - b),
  ).toEqual([...Array(100).keys()]);
  expect(handOff.pitEntrances).toEqual([]);
  expect((await handOffOf(straight(16))).cautions).toEqual(["The lap has room for 4 of the grid's 8 slots."]);
});

describe('recharge floor beside the lap', () => {
  const beside = (...points) =>
    layoutOf(
      routeThrough(ovalPoints(), { closed: true }),
      routeThrough(points.map(([x, z]) => ({ position: [x, 0, z], ...RECHARGE }))),
    );
  const LANE = [
    [-2.5, -40],
    [-12, -15],
    [-12, 15],
    [-2.5, 40],
  ];

  test('has an entrance if it is a pit', async () => {
    expect(await handOffOf(beside(...LANE))).toMatchObject({ pitEntrances: [{ route: 0 }], cautions: [] });
  });

  test.each([
    ['a dead end', beside(...LANE.slice(0, 3))],
    ['a lane that faces the traffic', beside(...LANE.toReversed())],
    ['a lane that is open from end to end', withNodes(ovalWithLane(), { '1/1': RECHARGE })],
    ['an island', beside([-90, 0], [-90, 50])],
  ])('has none if it is %s, and the list says why', async (_, layout) => {
    expect(await handOffOf(layout)).toMatchObject({
      pitEntrances: [],
      cautions: [expect.stringMatching(/^Route 1 recharges, but .* no pit entrance/)],
    });
  });
});

test('a layout with no lap has a list only if it has something to place', async () => {
  expect(await handOffOf(layoutOf(), 'a.ctl')).toBeUndefined();
  const { startLine, jumpZones } = await handOffOf({ ...layoutOf(), jumpZones: FITTED.jumpZones }, 'a.ctl');
  expect([startLine, jumpZones.length]).toEqual([null, 1]);
});

test('runs of numbers are ranges', () => {
  expect([[], [4], [0, 1, 3, 5, 6, 7]].map(rangesOf)).toEqual(['', '4', '0–1, 3, 5–7']);
});

describe('a GLB', () => {
  const emptiesIn = async ({ bytes }) =>
    Object.fromEntries(
      (await new NodeIO().readBinary(bytes))
        .getRoot()
        .listNodes()
        .filter((node) => !node.getMesh() && !node.getName().startsWith('Route'))
        .map((node) => [node.getName(), node]),
    );
  const pointOf = (node, local = [0, 0, 0]) => [...vec3d.transformMat4(local, node.getMatrix())];

  test("has a valid, named empty for each, in glTF's handedness", async () => {
    const written = await writeLayout('a.glb', { ...FITTED, zones: [] });
    const [empties, { places }] = [await emptiesIn(written), await handOffOf(FITTED)];
    expect(
      (await validateBytes(written.bytes)).issues.messages.filter(({ severity }) => severity < 2),
    ).toEqual([]);
    expect(Object.keys(empties).map((name) => name.replace(/ \d$/, ''))).toEqual([
      'Start line',
      ...Array(8).fill('Grid slot'),
      'Speed pad',
      'Weapon pad',
      ...Array(3).fill('Speed pad'),
      'Recharge',
      'Lift',
    ]);
    expect(pointOf(empties['Speed pad 1'], [0, 0, 1])).toEqual(near([1, 0, 6]));
    expect(empties['Speed pad 2'].getExtras().pad).toMatchObject({ side: 'both', at: 0.75, tiles: [14, 15] });
    const rolled = places.find(({ node }) => node === 6);
    expect(pointOf(empties['Speed pad 3'])).toEqual(closeTo(mirrored(rolled.position)));
    // It is on the right tile, and glTF's +X is to the left.
    expect(pointOf(empties['Speed pad 3'], [1, 0, 0]).slice(0, 2)).toEqual(
      [-60, 0].map((value) => expect.closeTo(value, 1)),
    );
    expect(pointOf(empties['Grid slot 1'])).toEqual(closeTo(mirrored(places[0].position)));
    expect(empties['Recharge 1'].getExtras().recharge).toMatchObject({
      route: 1,
      node: 0,
      end: [expect.closeTo(2, 1), 0, expect.closeTo(90, -1)],
    });
    expect(pointOf(empties.Lift, [0, 0, 0.5])).toEqual(near([-60, 9.5, 15 - 15 * Math.cos(Math.PI / 6)]));
    expect(empties.Lift.getExtras()).toEqual({ jumpZone: { muted: false, ...NUMBERS } });
    expect(written.dropped).toEqual(['the editable nodes']);
  });

  test('has none for a layout that uses none of them, and names pads that it cannot place', async () => {
    expect(await emptiesIn(await writeLayout('a.glb', straight()))).toEqual({});
    const { dropped } = await writeLayout('a.glb', withNodes(straight(), { '0/4': { pads: [pad(0.5)] } }));
    expect(dropped).toContain('1 pad with no floor');
  });
});

test.each(Object.entries(brokenCircuits()))('%s still gives numbers, and a valid GLB', async (_, broken) => {
  const everywhere = broken.routes[0].nodes.map((_, node) => [
    `0/${node}`,
    { ...RECHARGE, pads: [pad(0), pad(1, 'left')] },
  ]);
  const layout = withNodes(broken, Object.fromEntries(everywhere));
  const { handOff, bytes } = await writeLayout('a.trm', layout);
  const tiles = tilesIn(bytes);
  expect(handOff.lines.join()).not.toMatch(/NaN|undefined/);
  for (const { tile, position } of handOff.places) expect(middleOf(tiles[tile])).toEqual(closeTo(position));
  const { issues } = await validateBytes((await writeLayout('a.glb', layout)).bytes);
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
});

test.each(['ctl', 'trm', 'obj', 'csv', 'nl2elem'])('%s names them among its losses', async (extension) => {
  const { dropped } = await writeLayout(`a.${extension}`, FITTED);
  expect(dropped.join(', ')).toContain('1 zone, 1 jump zone, 5 pads, recharge on 3 nodes');
});

test('zone XML says that jump zones are not in it', async () => {
  const { dropped } = await writeLayout('a.xml', { ...FITTED, zones: [createZone()] });
  expect(dropped).toContain('1 jump zone');
});
