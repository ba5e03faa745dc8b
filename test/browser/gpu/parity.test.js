import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  circuitOf,
  withBranchesAndExtents,
  withJunctionAndCrossing,
} from '../../../src/app/benchmark/circuits.ts';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { readLayout } from '../../../src/formats/registry.ts';
import { createNode } from '../../../src/layout/create.ts';
import { EASINGS } from '../../../src/math/easing.ts';
import { FROM_BOTH_ENDS, PLAN } from '../../../src/track/plan/plan.ts';
import { Track } from '../../../src/track/track.ts';
import { corpusBytes, describeCorpus } from '../../support/corpus.js';
import { layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { TOLERANCE } from '../../support/mesh-parity.js';
import { mixedRoutes } from '../../track/plan/mixed-routes.js';
import { changed, coloursIn, fromAbove, range } from './pixels.js';
import { useLab } from './use-lab.js';

const lab = useLab();

async function expectParity(layout) {
  const changes = await lab('edit', layout);
  const worst = await lab('compare');
  expect(worst.finite).toBe(true);
  for (const [key, most] of Object.entries(TOLERANCE)) expect(worst[key], key).toBeLessThan(most);
  return { ...worst, changes };
}

const withNodes = (layout, change) => ({
  ...layout,
  routes: layout.routes.with(0, { ...layout.routes[0], nodes: change(layout.routes[0].nodes) }),
});

test.each(readdirSync('public/examples'))('the drawn mesh of %s is the driven one', async (name) => {
  const { sections } = await expectParity(readProject(readFileSync(`public/examples/${name}`)).layout);
  expect(sections).toBeGreaterThan(100);
});

test('junctions, a crossing and varying extents agree', async () => {
  const { modified } = await expectParity(withJunctionAndCrossing(circuitOf(550)));
  expect(modified).toBeGreaterThanOrEqual(6);
  expect((await expectParity(withBranchesAndExtents(circuitOf(2000)))).modified).toBeGreaterThan(20);
});

test("an override's hidden floor and a side connection agree", async () => {
  const street = [
    [-12, 0, 0],
    [0, 0, 25],
    [0, 0, 40],
    [0, 0, 55],
    [12, 0, 80],
  ];
  const beside = line([105, 0.3, 0], [105, 0.3, 60], 3).map((position) => ({ position, sideConnect: true }));
  const { modified } = await expectParity(
    layoutOf(
      routeThrough(line([0, 0, -20], [0, 0, 100], 4)),
      routeThrough(street, { network: 'Street' }),
      routeThrough(line([100, 0, 0], [100, 0, 60], 3)),
      routeThrough(beside),
    ),
  );
  expect(modified).toBeGreaterThanOrEqual(8);
});

test('a weld that takes more than one dispatch agrees, made by an edit and afresh', async () => {
  const lane = routeThrough(line([5, 0.3, 0], [5, 0.3, 100], 3));
  const layout = { ...layoutOf(lane, routeThrough(line([0, 0, 0], [0, 0, 100], 3))), sectionLength: 0.02 };
  await expectParity(layout);
  const joined = withNodes(layout, (nodes) => nodes.map((node) => ({ ...node, sideConnect: true })));
  expect((await expectParity(joined)).modified).toBe(4);
  await expectParity({ ...joined, sectionLength: 0.021 });
});

test('a loop, a vertical straight and many turns of roll agree, 2,000 units out', async () => {
  const loop = Array.from({ length: 9 }, (_, i) => ({
    position: [1950 + i, 40 - 40 * Math.cos((i * Math.PI) / 4), 40 * Math.sin((i * Math.PI) / 4)],
    tilt: i > 2 && i < 6 ? 180 : 0,
  }));
  const rolls = [0, 170, 190, 360, 3600].map((tilt, i) => ({
    position: [-1900, 0, 60 * i],
    tilt,
    shape: shapeOfWidth(20),
  }));
  await expectParity(
    layoutOf(routeThrough(loop), routeThrough(line([0, 0, 0], [0, 100, 0], 3)), routeThrough(rolls)),
  );
});

test('long steep spans, which are measured from both ends, agree', async () => {
  const climb = [
    [0, 0, 0],
    [0, 5, 90],
    { position: [10, 120, 100], tangentDistance: 0 },
    [90, 200, 100],
    [200, 200, 100],
  ];
  const layout = layoutOf(routeThrough(climb));
  const refinements = new Track(layout).spans().map(({ plan, at }) => plan[at + PLAN.REFINEMENTS]);
  expect(refinements).toContain(FROM_BOTH_ENDS);
  await expectParity(layout);
});

test('every easing agrees between very different shapes', async () => {
  const lopsided = {
    leftFloor: [-9, 2, 1],
    leftWall: [-1, 3, 0],
    rightFloor: [1, -1, -0.5],
    rightWall: [0, 0.2, 0.3],
  };
  const square = { ...lopsided, leftFloor: [-9, 2, 0], rightFloor: [1, -1, 0], rightWall: [0, 0.2, 0] };
  // 12 and 37 sections: one count has a ring in the very middle. A square shape keeps a span plain.
  const routes = [
    [24, lopsided],
    [74, lopsided],
    [24, square],
    [74, square],
  ].flatMap(([length, shape], row) =>
    EASINGS.map((interpolation, i) =>
      routeThrough([
        { position: [40 * i, 50 * row, 0], interpolation },
        { position: [40 * i, 50 * row, length], shape },
      ]),
    ),
  );
  expect((await expectParity(layoutOf(...routes))).sections).toBe(EASINGS.length * 2 * (12 + 37));
});

test('uneven handles, repeated nodes, a long span and an empty layout stay finite and agree', async () => {
  const handles = [0, 0.1, 2.5, 1].map((tangentDistance, i) => ({
    position: [20 * (i % 2), 0, 40 * i],
    tangentDistance,
  }));
  await expectParity(
    layoutOf(
      routeThrough(handles),
      routeThrough([
        [100, 0, 0],
        [100, 0, 0],
        [100, 0, 30],
      ]),
      routeThrough([
        [200, 0, 0],
        [200, 0, 1],
        [260, 0, 1500],
        [260, 0, 1501],
      ]),
      routeThrough([[300, 0, 0]]),
    ),
  );
  expect((await expectParity(layoutOf())).sections).toBe(0);
});

test('routes of every kind of node agree, also when a new section length replaces all their spans', async () => {
  const layout = layoutOf(...[1, 2, 3, 4].flatMap(mixedRoutes));
  const { sections } = await expectParity(layout);
  const finer = await expectParity({ ...layout, sectionLength: 0.7 });
  expect(finer.sections).toBeGreaterThan(2.5 * sections);
});

const EDITS = {
  move: (nodes, i, by) =>
    nodes.with(i, { ...nodes[i], position: nodes[i].position.map((v, axis) => v + by[axis]) }),
  tilt: (nodes, i, by) => nodes.with(i, { ...nodes[i], tilt: 5 * by[0] }),
  widen: (nodes, i, by) => nodes.with(i, { ...nodes[i], shape: shapeOfWidth(6 + by[0]) }),
  jump: (nodes, i) => nodes.with(i, { ...nodes[i], jump: !nodes[i].jump }),
  insert: (nodes, i) =>
    nodes.toSpliced(
      i + 1,
      0,
      createNode(nodes[i].position.map((v, axis) => (v + nodes[i + 1].position[axis]) / 2)),
    ),
  remove: (nodes, i) => nodes.toSpliced(i, 1),
};

test('the mesh follows a run of edits, remaking only the spans that they reach', async () => {
  const step = fc.double({ min: -1.5, max: 1.5, noNaN: true });
  const edits = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(9), fc.tuple(step, step, step));
  let layout = withJunctionAndCrossing(circuitOf(1200, 20));
  await expectParity(layout);
  let modified = 0;
  for (const [name, index, by] of fc.sample(edits, 60)) {
    layout = withNodes(layout, (nodes) => EDITS[name](nodes, index, by));
    const { changes } = await expectParity(layout);
    expect(changes.added).toBeLessThan(12);
    modified += changes.modified;
  }
  expect(modified).toBeGreaterThan(10);
});

test('pages are used again, and kept when a pool grows or a second is needed', async () => {
  await lab('edit', layoutOf());
  await lab('newDevice', 400_000);
  let layout = circuitOf(1000);
  const { capacity } = await expectParity(layout);
  for (let i = 0; i < 50; i++) {
    layout = withNodes(layout, (nodes) => EDITS.move(nodes, 5, [i % 2 ? 90 : -90, 40, 0]));
    await lab('edit', layout);
  }
  expect((await expectParity(layout)).capacity).toBeLessThan(3 * capacity);
  const added = [3000, 16_000].map((length) =>
    routeThrough(line([0, -length / 100, 0], [length, -length / 100, 0], 101)),
  );
  await expectParity({ ...layout, routes: [...layout.routes, added[0]] });
  expect((await expectParity({ ...layout, routes: [...layout.routes, ...added] })).pools).toBeGreaterThan(1);
  await lab('newDevice');
});

test('90,000 units out, a floor’s edge is drawn where it is, to less than a float’s step', async () => {
  const coloursOf = coloursIn(lab);
  const nodes = line([90_000, 0, -20], [90_000, 0, 20], 3);
  const floor = routeThrough(
    nodes.map((position) => ({ position, rightWall: false, shape: shapeOfWidth(4) })),
  );
  const row = range(140, 179, 40).map((x) => [x, 100]);
  const covered = [];
  for (const aside of [-0.003, 0.003]) {
    // A pixel is 0.0005 units, and a float's step there is 0.008.
    const scene = fromAbove([90_002 + aside, 0, 0], 0.1);
    covered.push(
      changed(await coloursOf(layoutOf(floor), scene, row), await coloursOf(layoutOf(), scene, row)),
    );
  }
  expect(covered).toEqual([26, 14]);
});

describeCorpus('the real track', () => {
  test('agrees', async () => {
    const name = 'UTExample_TrackSurfaces.trm';
    const { layout } = await readLayout(name, corpusBytes('ballisticng', 'trm', name));
    expect((await expectParity(layout)).modified).toBeGreaterThan(0);
  });
});
