import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { Track } from '../../../src/track/track.ts';
import { distanceToPolyline, neighbours, ringsAlong, wallAlong } from '../../support/geometry.js';
import { circle, layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';

const near = (vector) => vector.map((value) => expect.closeTo(value, 9));
const openSections = (track, route, side) =>
  wallAlong(track, route, side).flatMap((wall, i) => (wall < 1 ? [i] : []));
const host = () => routeThrough(line([0, 0, 0], [0, 0, 200], 6));

describe('a junction', () => {
  const cases = ['left', 'right'].flatMap((side) => ['entrance', 'exit'].map((end) => [side, end]));
  const branchAt = (side, end, settings) => {
    const out = side === 'left' ? -1 : 1;
    const points = line([3 * out, 0.3, 100.4], [43 * out, 2, end === 'entrance' ? 130 : 70], 3);
    return routeThrough(end === 'entrance' ? points : points.toReversed(), settings);
  };

  test.each(cases)('on the %s, at an %s, welds three points and drops two wall tiles', (side, end) => {
    const [main, branch] = [host(), branchAt(side, end)];
    const track = new Track(layoutOf(main, branch));
    expect(track.junctions).toMatchObject([{ route: branch.id, end, side, mouth: 0 }]);
    const ring = ringsAlong(track, branch).at(end === 'entrance' ? 0 : -1);
    const edge = ringsAlong(track, main)
      .slice(49, 52)
      .map((hostRing) => near(hostRing[side]));
    const leftFirst = (side === 'left') === (end === 'entrance');
    expect([ring.left, ring.centre, ring.right]).toEqual(leftFirst ? edge : edge.toReversed());
    expect(openSections(track, main, side)).toEqual([49, 50]);
    expect(openSections(track, main, side === 'left' ? 'right' : 'left')).toEqual([]);
  });

  test.each(cases)('on the %s, at an %s, can be switched off', (side, end) => {
    const branch = branchAt(side, end, { [end === 'entrance' ? 'snapEntrance' : 'snapExit']: false });
    expect(new Track(layoutOf(host(), branch)).junctions).toEqual([]);
  });

  test('forms only within the threshold', () => {
    const layout = layoutOf(host(), routeThrough(line([5.2, 0, 100], [40, 0, 130])));
    expect(
      [3, 3.5].map((junctionThreshold) => new Track({ ...layout, junctionThreshold }).junctions.length),
    ).toEqual([0, 1]);
  });

  test.each([1, 3, 8])('blends over a smoothing of %d sections', (entranceSmoothing) => {
    const branch = branchAt('right', 'entrance', { entranceSmoothing });
    const [welded, alone] = [layoutOf(host(), branch), layoutOf(branch)].map((layout) =>
      ringsAlong(new Track(layout), branch),
    );
    expect(welded.filter((ring, i) => vec3d.dist(ring.right, alone[i].right) > 0)).toHaveLength(
      entranceSmoothing,
    );
  });

  test.each([0.5, 2, 3])(
    'at a shallow angle has a long mouth with no crack or fold, in sections of %d',
    (sectionLength) => {
      const main = routeThrough(circle(300, 40), { closed: true });
      const branch = routeThrough([
        [-2, 0, 0],
        [-3, 0, 40],
        [-10, 0, 80],
        [-30, 0, 120],
      ]);
      const track = new Track({ ...layoutOf(main, branch), sectionLength });
      const [{ mouth }] = track.junctions;
      expect(mouth * sectionLength).toBeGreaterThan(10);
      const [rings, edge] = [ringsAlong(track, branch), ringsAlong(track, main).map((ring) => ring.left)];
      const seam = [rings[0].left, rings[0].centre, ...rings.slice(0, mouth + 1).map((ring) => ring.right)];
      for (const [a, b] of neighbours(seam))
        expect(distanceToPolyline(vec3d.midpoint(a, b), edge)).toBeLessThan(1e-9);
      for (const [a, b] of neighbours(rings)) expect(b.right[2]).toBeGreaterThan(a.right[2]);
      expect(openSections(track, branch, 'right')).toHaveLength(mouth);
      expect(track.crossings).toEqual([]);
    },
  );

  test('has a nose where the two walls meet in one upright edge', () => {
    const [main, branch] = [host(), routeThrough(line([3, 0, 100], [23, 0, 160]))];
    const track = new Track(layoutOf(main, branch));
    const [{ mouth }] = track.junctions;
    const nose = ringsAlong(track, main)[51 + mouth];
    expect(nose.rightTop).toEqual(near([2, 0.57, nose.right[2]]));
    expect(ringsAlong(track, branch)[mouth].leftTop).toEqual(near(nose.rightTop));
  });

  test('follows a host whose own edge is blended by another junction', () => {
    const first = routeThrough(line([3, 0.5, 100], [60, 0.5, 130]), { entranceSmoothing: 10 });
    const second = routeThrough(line([11, 0.5, 100.5], [30, 0.5, 60]));
    const track = new Track(layoutOf(second, host(), first));
    expect(track.junctions[0].host.span.route).toBe(first.id);
    const [ring] = ringsAlong(track, second);
    const edge = ringsAlong(track, first).map(({ right }) => right);
    for (const point of [ring.left, ring.centre, ring.right])
      expect(distanceToPolyline(point, edge)).toBeLessThan(1e-9);
  });

  test('does not form where two routes lie end to end', () => {
    expect(new Track(layoutOf(host(), routeThrough(line([0, 0, 201], [0, 0, 260])))).junctions).toEqual([]);
  });

  test('does not count twice the track that an open lap merges back into', () => {
    const main = host();
    const back = routeThrough([
      [0, 0, 220],
      [30, 0, 240],
      [60, 0, 200],
      [60, 0, 100],
      [30, 0, 75],
      [3, 0, 100],
    ]);
    const track = new Track(layoutOf({ ...main, link: back.id }, back));
    const whole = track.spans().reduce((sum, span) => sum + span.length, 0);
    expect([track.junctions.length, track.lap.closed, track.lap.length]).toEqual([
      1,
      false,
      expect.closeTo(whole, 6),
    ]);
  });

  test('closes a lap whose only way round is by a fork and a merge', () => {
    const main = host();
    const back = routeThrough([
      [3, 0, 150],
      [30, 0, 175],
      [60, 0, 150],
      [60, 0, 50],
      [30, 0, 25],
      [3, 0, 50],
    ]);
    const track = new Track({ ...layoutOf(main, back), start: main.nodes[2].id });
    const branchLength = track.spansOf(back.id).reduce((sum, span) => sum + span.length, 0);
    expect([track.lap.closed, track.lap.length]).toEqual([true, expect.closeTo(100 + branchLength, 6)]);
  });
});

describe('a side connection', () => {
  const arc = (radius, count, from, to, settings) =>
    Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1)).map((angle) => ({
      position: [40 - radius * Math.cos(angle), 0, radius * Math.sin(angle)],
      ...settings,
    }));

  describe.each([
    ['outside', 46, 'right', 'left'],
    ['inside', 34, 'left', 'right'],
  ])('%s a bend', (_, radius, laneSide, mainSide) => {
    test.each([
      ['the lane', false, true, false],
      ['both', true, true, false],
      ['the main route', true, false, false],
      ['a lane that runs the other way', false, true, true],
    ])('flagged on %s leaves no crack and no wall', (_, onMain, onLane, reversed) => {
      const main = routeThrough(arc(40, 9, 0, 3, { sideConnect: onMain }));
      const points = arc(radius, 6, 0.5, 2.5, { sideConnect: onLane, shape: shapeOfWidth(6) });
      const lane = routeThrough(reversed ? points.toReversed() : points);
      const side = reversed ? mainSide : laneSide;
      const track = new Track(layoutOf(main, lane));
      const edgeOf = (route, which) => ringsAlong(track, route).map((ring) => ring[which]);
      const [laneEdge, mainEdge] = [edgeOf(lane, side), edgeOf(main, mainSide)];
      for (const [route, which, edge, other] of [
        [lane, side, laneEdge, mainEdge],
        [main, mainSide, mainEdge, laneEdge],
      ]) {
        const open = openSections(track, route, which);
        expect(open.length).toBeGreaterThan(30);
        expect(open.at(-1) - open[0] + 1).toBe(open.length);
        for (const i of open) {
          for (const point of [edge[i], vec3d.midpoint(edge[i], edge[i + 1])])
            expect(distanceToPolyline(point, other)).toBeLessThan(1e-9);
        }
      }
      expect(openSections(track, main, laneSide)).toEqual([]);
      expect([track.crossings, track.junctions]).toEqual([[], []]);
    });
  });

  test.each([0.3, 0.02])(
    'in sections of %d opens both walls along the whole lane, with no crack',
    (sectionLength) => {
      const main = routeThrough(arc(40, 9, 0, 3));
      const lane = routeThrough(arc(45, 6, 0.5, 2.5, { sideConnect: true }));
      const track = new Track({ ...layoutOf(main, lane), sectionLength });
      const laneEdge = ringsAlong(track, lane).map(({ right }) => right);
      const mainEdge = ringsAlong(track, main).map(({ left }) => left);
      expect(openSections(track, lane, 'right')).toHaveLength(laneEdge.length - 1);
      const open = openSections(track, main, 'left');
      expect(open.at(-1) - open[0] + 1).toBe(open.length);
      expect(vec3d.dist(mainEdge[open[0]], laneEdge[0])).toBeLessThan(1e-9);
      expect(vec3d.dist(mainEdge[open.at(-1) + 1], laneEdge.at(-1))).toBeLessThan(1e-9);
      for (const point of laneEdge.filter((_, i) => i % 97 === 0))
        expect(distanceToPolyline(point, mainEdge)).toBeLessThan(1e-9);
    },
  );

  test('needs the flag, and a neighbour within the threshold', () => {
    const opened = (x, sideConnect) => {
      const lane = routeThrough(
        line([x, 0, 40], [x, 0, 120], 3).map((position) => ({ position, sideConnect })),
        { snapEntrance: false, snapExit: false },
      );
      return openSections(new Track(layoutOf(host(), lane)), lane, 'left').length;
    };
    expect([opened(5, true), opened(5, false), opened(7.5, true)]).toEqual([40, 0, 0]);
  });
});
