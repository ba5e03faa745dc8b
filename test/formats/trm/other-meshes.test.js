import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readTrmMeshes, writeTrmMeshes } from '../../../src/formats/trm/container.ts';
import { readTrm } from '../../../src/formats/trm/read-trm.ts';
import { writeTrm } from '../../../src/formats/trm/write-trm.ts';
import { geometricProblems } from '../../../src/track/checks/geometric-problems.ts';
import { RING } from '../../../src/track/rings/ring-layout.ts';
import { ringValue } from '../../../src/track/rings/rings.ts';
import { Track } from '../../../src/track/track.ts';
import { corpusBytes, describeCorpus } from '../../support/corpus.js';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';
import { farthestFromCentre, fineSections } from '../curves/measure.js';
import { oval, pitLane } from '../curves/shapes.js';
import { meshOf, STADIUMS, stadium } from '../curves/stadium.js';
import { fixture } from '../support.js';

describe('a straight of one section stays straight', () => {
  test('in one-section-straights.trm', () => {
    const { layout } = readTrm(fixture('cases/one-section-straights.trm'));
    const straights = [0, 50].flatMap((x) => line([x, 0, 0], [x, 0, 80], 17));
    expect(farthestFromCentre(straights, layout)).toBeLessThan(0.01);
    expect(geometricProblems(new Track(layout))).toEqual([]);
  });

  test('at any size, heading, slope, spacing and start, in a circuit or not', () => {
    const cases = fc.record({
      ...STADIUMS,
      spacing: fc.integer({ min: 10, max: 100 }).map((tenths) => tenths / 10),
      parts: fc.constantFrom(1, 1, 2, 3),
      start: fc.nat(3),
      closed: fc.boolean(),
    });
    const property = fc.property(cases, ({ spacing, parts, start, closed, ...shape }) => {
      const { at, byEnds, straights } = stadium(shape);
      const frames = byEnds(spacing, parts).map(at);
      const laid = closed
        ? [...frames.slice(start), ...frames.slice(0, start + 1)]
        : frames.slice(0, frames.length / 2 + parts + 2);
      const { layout } = readTrm(meshOf(laid));
      expect(layout.routes.map((route) => route.closed)).toEqual([closed]);
      expect(farthestFromCentre(straights, layout)).toBeLessThan(0.11);
    });
    fc.assert(property, { numRuns: 25 });
  });

  test('up a ramp between level sections', () => {
    const ramp = [...line([0, 0, 0], [0, 0, 6], 4), ...line([0, 15, 66], [0, 15, 72], 4)];
    const { layout } = readTrm(meshOf(ramp.map((position) => ({ position, right: [1, 0, 0] }))));
    expect(farthestFromCentre(line(ramp[3], ramp[4], 31), layout)).toBeLessThan(0.11);
  });

  test('between mitred corners', () => {
    const corners = Array.from({ length: 9 }, (_, index) => {
      const [cos, sin] = [Math.cos, Math.sin].map((part) => part(((index % 8) * Math.PI) / 4));
      return { position: [-60 * cos, 0, 60 * sin], right: [cos, 0, -sin] };
    });
    const { layout } = readTrm(meshOf(corners));
    const side = line(corners[1].position, corners[2].position, 21);
    expect(farthestFromCentre(side.slice(1, -1), layout)).toBeLessThan(0.11);
    expect(geometricProblems(new Track(layout))).toEqual([]);
  });

  test('in a pit lane and beside it', () => {
    const frame = (x, z, right = [1, 0, 0]) => ({ position: [x, 0, z], right });
    const host = [0, 18, 20, 22, 98, 100, 102, 160].map((z) => frame(0, z));
    const fork = [frame(-2, 20, [0, 0, 1]), frame(-5, 24, [0.8, 0, 0.6]), frame(-9, 32, [0.96, 0, 0.28])];
    const merge = fork.map(({ position: [x, , z], right }) => frame(x, 120 - z, [right[0], 0, -right[2]]));
    const pit = [...fork, frame(-10, 38), frame(-10, 82), ...merge.toReversed()];
    const { layout } = readTrm(meshOf(host, pit));
    expect(new Track(layout).junctions).toHaveLength(2);
    expect(farthestFromCentre(line([0, 0, 0], [0, 0, 160], 33), layout)).toBeLessThan(0.01);
    expect(farthestFromCentre(line([-10, 0, 38], [-10, 0, 82], 12), layoutOf(layout.routes[1]))).toBeLessThan(
      0.01,
    );
  });

  test('and widens evenly', () => {
    const places = [0, 2, 82, 84];
    const frames = places.map((z) => ({ position: [0, 0, z], right: [1, 0, 0], width: z < 40 ? 4 : 12 }));
    const rings = fineSections(readTrm(meshOf(frames)).layout).map(([ring]) => ring);
    expect(rings.find(({ centre }) => centre[2] >= 22).right[0]).toBeCloseTo(3, 1);
  });
});

test.each([1, 5])('a mesh that lays its first %i sections again is one circuit', (again) => {
  const { at, evenly, length } = stadium();
  const frames = evenly(2, length).map(at);
  expectLap(meshOf([...frames, ...frames.slice(1, again + 1)]), { closed: true, length }, 0);
});

/** As the game's Create Reverse Track does it: the tiles backwards, each seen from its other end. */
function reversed(bytes) {
  const flip = (mesh) => {
    const tiles = mesh.indices.length / 6;
    const indices = mesh.indices.map(
      (_, at) => 6 * (tiles - 1 - Math.floor(at / 6)) + [4, 5, 3, 2, 0, 1][at % 6],
    );
    return { ...mesh, indices };
  };
  const { floor, wall } = readTrmMeshes(bytes);
  return writeTrmMeshes({ floor: flip(floor), wall: flip(wall) });
}

/** The lap keeps to one route, from which every other that has junctions forks and merges with the traffic. */
function expectLap(bytes, { closed, length }, junctions) {
  const track = new Track(readTrm(bytes).layout);
  expect(track.lap.closed).toBe(closed);
  expect(track.lap.length / length).toBeCloseTo(1, 2);
  expect(new Set(track.lap.legs.map(({ span }) => span.route)).size).toBe(1);
  expect(track.junctions).toHaveLength(junctions);
  for (const { branch, host } of track.junctions) {
    expect(host.span.route).toBe(track.lap.legs[0].span.route);
    const [own, traffic] = [branch, host].map((place) => ringValue(place, RING.FORWARD));
    expect(own[0] * traffic[0] + own[2] * traffic[2]).toBeGreaterThan(0);
  }
  return track;
}

describe('a reversed mesh starts on its main route', () => {
  test('in reversed-with-pit-lane.trm', () => {
    const track = expectLap(fixture('cases/reversed-with-pit-lane.trm'), { closed: true, length: 483.4 }, 2);
    expect(track.lap.length).toBeCloseTo(483.4, 0);
    expect(track.lap.legs[0].span.from.position).toEqual([0, 0, 0]);
    expect(geometricProblems(track)).toEqual([]);
  });

  const street = () => routeThrough(line([-20, 0, 50], [20, 0, 50]));
  const spur = () => routeThrough(pitLane(-1).nodes.slice(0, 4));
  test.each([
    ['a pit lane on each side', () => [oval(), pitLane(-1), pitLane(1)], 4],
    ['a shallow pit lane and a jump', () => [oval({ 11: { jump: true } }), pitLane(1, 2)], 2],
    ['a pit lane and a teleporter', () => [oval({ 8: { teleporter: true } }), pitLane(-1)], 2],
    ['a pit lane and no closure', () => [routeThrough(oval().nodes.slice(0, 12)), pitLane(-1)], 2],
    ['a dead end', () => [oval(), spur()], 1],
    ['a street across it', () => [oval(), street()], 0],
  ])('with %s', (_, routes, junctions) => {
    const layout = layoutOf(...routes());
    expectLap(reversed(writeTrm(layout).bytes), new Track(layout).lap, junctions);
  });
});

describeCorpus("the game's example track, reversed", () => {
  test('has the same lap, and its pit lane', () => {
    const bytes = reversed(corpusBytes('ballisticng', 'trm', 'UTExample_TrackSurfaces.trm'));
    expectLap(bytes, { closed: true, length: 361.5 }, 2);
  });
});
