import { describe, expect, test } from 'vitest';
import { readTrmMeshes, writeTrmMeshes } from '../../../src/formats/trm/container.ts';
import { readTrm } from '../../../src/formats/trm/read-trm.ts';
import { writeTrm } from '../../../src/formats/trm/write-trm.ts';
import { geometricProblems } from '../../../src/track/checks/geometric-problems.ts';
import { Track } from '../../../src/track/track.ts';
import { corpusBytes, describeCorpus } from '../../support/corpus.js';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';
import { meshDistances } from '../curves/measure.js';
import { bankedOval, horseshoe, loopAndRoll, oval, pitLane } from '../curves/shapes.js';
import { refusal, setPieces } from '../support.js';

const roundTrip = (layout) => readTrm(writeTrm(layout).bytes);

/** What a mesh has no record of, and the reader must work out. */
function structureOf(layout) {
  const track = new Track(layout);
  const indexOf = (id) => layout.routes.findIndex((route) => route.id === id);
  return {
    routes: layout.routes.map(({ closed, link }) => [closed, indexOf(link)]),
    junctions: track.junctions.map(({ route, end, side, mouth }) => [indexOf(route), end, side, mouth]),
    gaps: track
      .spans()
      .flatMap(({ isGap, from }) => (isGap ? [from.teleporter ? 'teleporter' : 'jump'] : [])),
    crossings: track.crossings.length,
    circuit: track.lap.closed,
    sectionLength: layout.sectionLength,
  };
}

function linkedIntoCircuit() {
  const circuit = oval();
  return layoutOf(routeThrough(line([-40, 0, -60], [-8, 0, -20], 3), { link: circuit.id }), circuit);
}

function pitLaneFirst() {
  const circuit = oval();
  return { ...layoutOf(pitLane(1, 2), circuit), start: circuit.nodes[0].id };
}

describe('an exported layout comes back', () => {
  test.each([
    ['bank and changing width', bankedOval],
    ['a loop and a roll', loopAndRoll],
    ['an open route that nearly closes', horseshoe],
    ['a pit lane on the left', () => layoutOf(oval(), pitLane(-1))],
    ['a shallow pit lane on the right, listed first', pitLaneFirst],
    ['a pit lane in fine sections', () => ({ ...layoutOf(oval(), pitLane(-1)), sectionLength: 0.5 })],
    ['three jumps', () => layoutOf(oval({ 2: { jump: true }, 4: { jump: true }, 11: { jump: true } }))],
    [
      'a jump that closes the circuit',
      () => layoutOf({ ...oval(), nodes: rotated(oval({ 2: { jump: true } }), 3) }),
    ],
    [
      'missing walls',
      () => layoutOf(oval({ 3: { leftWall: false }, 8: { leftWall: false, rightWall: false } })),
    ],
    ['a teleporter', () => layoutOf(oval({ 8: { teleporter: true } }))],
    ['a link into a circuit', linkedIntoCircuit],
    ['a crossing', () => layoutOf(oval(), routeThrough(line([-20, 0, 50], [20, 0, 50])))],
    ['every set piece at once', setPieces],
  ])('with %s', (_, make) => {
    const layout = make();
    const { bytes } = writeTrm(layout);
    const back = readTrm(bytes).layout;
    expect(structureOf(back)).toEqual(structureOf(layout));
    expect(new Track(back).lap.length / new Track(layout).lap.length).toBeCloseTo(1, 2);
    const again = writeTrm(back).bytes;
    expect(meshDistances(bytes, again, 'floor').all).toBeLessThan(0.15);
    expect(meshDistances(bytes, again, 'wall').all).toBeLessThan(0.25);
  });
});

function rotated({ nodes }, by) {
  return [...nodes.slice(by), ...nodes.slice(0, by)];
}

test('two routes linked into a ring become one circuit that starts where the file does', () => {
  const { nodes } = oval();
  const second = routeThrough(nodes.slice(9));
  const first = routeThrough(nodes.slice(0, 9), { link: second.id });
  const { layout } = roundTrip(layoutOf(first, { ...second, link: first.id }));
  expect(structureOf(layout).routes).toEqual([[true, -1]]);
  expect(layout.routes[0].nodes[0].position).toEqual([0, 0, 0]);
});

test('the walls that a junction opens stand again when its branch is deleted', () => {
  const { layout } = roundTrip(layoutOf(oval(), pitLane(1, 2)));
  expect(layout.routes[0].nodes.filter(({ rightWall }) => !rightWall)).toEqual([]);
});

test('maglock is set on a loop and nowhere on level track', () => {
  const { layout } = roundTrip(loopAndRoll());
  expect(geometricProblems(new Track(layout)).filter(({ kind }) => kind === 'needs-maglock')).toEqual([]);
  expect(layout.routes[0].nodes[0].maglock).toBe(false);
});

test('a guessed teleporter is reported, and a jump is not', () => {
  expect(roundTrip(layoutOf(oval({ 8: { teleporter: true } }))).warnings).toEqual([
    expect.stringMatching(/1 gap/),
  ]);
  expect(roundTrip(layoutOf(oval({ 2: { jump: true } }))).warnings).toEqual([]);
});

test.each([
  ['no floor', (floor) => ({ ...floor, indices: new Int32Array() }), /no floor/],
  ['half a section', (floor) => ({ ...floor, indices: floor.indices.slice(6) }), /sets of 12/],
  [
    'another vertex order',
    (floor) => ({ ...floor, indices: floor.indices.toReversed() }),
    /section 0 .* vertex order/,
  ],
  ['a far vertex', (floor) => ({ ...floor, positions: floor.positions.with(7, 1e9) }), /floor vertex 2 lies/],
])('a mesh with %s is refused', async (_, change, message) => {
  const { floor, wall } = readTrmMeshes(writeTrm(horseshoe()).bytes);
  expect(await refusal(() => readTrm(writeTrmMeshes({ floor: change(floor), wall })))).toMatch(message);
});

describeCorpus("the game's example track", () => {
  const original = () => corpusBytes('ballisticng', 'trm', 'UTExample_TrackSurfaces.trm');

  test('is a circuit with a pit lane and a jump, in few nodes', () => {
    const { layout } = readTrm(original());
    expect(structureOf(layout)).toMatchObject({
      routes: [
        [true, -1],
        [false, -1],
      ],
      junctions: [
        [1, 'entrance', 'left', 0],
        [1, 'exit', 'left', 0],
      ],
      gaps: ['jump'],
      circuit: true,
    });
    expect(Math.abs(new Track(layout).lap.length / 361.5 - 1)).toBeLessThan(0.01);
    expect(layout.routes.flatMap(({ nodes }) => nodes).length).toBeLessThanOrEqual(50);
    expect(geometricProblems(new Track(layout))).toEqual([]);
  });

  test('is written out again on the same surface', () => {
    const { most, all } = meshDistances(original(), writeTrm(readTrm(original()).layout).bytes);
    expect(most).toBeLessThan(0.06);
    expect(all).toBeLessThan(0.2);
  });
});
