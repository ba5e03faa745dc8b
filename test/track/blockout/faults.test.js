import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { changeNodes } from '../../../src/library/node-edits.ts';
import { turnAbout } from '../../../src/math/vector.ts';
import { Solid } from '../../../src/track/blockout/solid.ts';
import { blockoutFaults } from '../../../src/track/checks/blockout-faults.ts';
import { RING } from '../../../src/track/rings/ring-layout.ts';
import { ringValue } from '../../../src/track/rings/rings.ts';
import { Track } from '../../../src/track/track.ts';
import { ovalWithPit } from '../../sim/courses.js';
import { routeWith, walled } from '../../sim/drivers/sight/support.js';
import { circle, layoutOf, line, routeThrough } from '../../support/layouts.js';
import { among, boxes, ground, merged, sheets, wound } from './support.js';

/** Along +Z, with a node every 20 units. */
const straight = layoutOf(routeThrough(line([0, 0, 0], [0, 0, 200], 11)));
const ring = layoutOf(routeThrough(circle(50), { closed: true }));
const flat = ground(() => 0);

const faultsIn = (mesh, layout = straight) => blockoutFaults(new Track(among(layout, mesh)));
const causesIn = (mesh, layout) => faultsIn(mesh, layout).map(({ cause }) => cause);

/** One skin thick, from z = 40 to 160. */
const vault = (half, height = 4) => {
  const profile = [
    [-half, 0],
    [-half, height],
    [half, height],
    [half, 0],
  ];
  return sheets(
    ...[0, 1, 2].map((i) => [
      [...profile[i], 40],
      [...profile[i + 1], 40],
      [...profile[i + 1], 160],
      [...profile[i], 160],
    ]),
  );
};

describe('there is no warning for', () => {
  const tunnel = boxes(
    [
      [-30, 0, 40],
      [-3, 30, 160],
    ],
    [
      [3, 0, 40],
      [30, 30, 160],
    ],
    [
      [-3, 2, 40],
      [3, 30, 160],
    ],
  );
  const boxed = layoutOf(routeWith(line([0, 0, 0], [0, 0, 200], 11), { shape: walled(6, 2) }));
  test.each([
    ['a floor on the ground', flat],
    ['a floor a little way into bumpy ground', ground((x, z) => 0.2 * Math.sin(x + z), 20_000, 420)],
    [
      'a floor on a roof',
      boxes([
        [-9, -20, 50],
        [9, 0, 90],
      ]),
    ],
    [
      'a bridge',
      merged(
        flat,
        boxes([
          [-50, 2, 50],
          [50, 3, 70],
        ]),
      ),
    ],
    ['a tunnel through blocks', merged(flat, tunnel)],
    ['a tunnel that the walls fill', tunnel, boxed],
    ['a tunnel one skin thick', vault(4)],
    ['a wide canopy over ground', merged(flat, vault(40))],
    [
      'a building beside the wall',
      boxes([
        [2.57, -1, 40],
        [20, 30, 90],
      ]),
    ],
    [
      'a whole circuit under a slab',
      boxes([
        [-200, 5, -200],
        [200, 6, 200],
      ]),
      ring,
    ],
  ])('%s', (_, mesh, layout) => {
    expect([...causesIn(mesh, layout), ...causesIn(wound(mesh), layout)]).toEqual([]);
  });

  test('a pit lane that lies wholly within a one-skin shed, which the lap runs through', () => {
    const layout = ovalWithPit();
    const points = layout.routes[1].nodes.map(({ position }) => position);
    const [low, high] = [-1, 1].map((way) =>
      [0, 2].map((axis) => way * (9 + Math.max(...points.map((point) => way * point[axis])))),
    );
    const roof = sheets([
      [low[0], 6, low[1]],
      [high[0], 6, low[1]],
      [high[0], 6, high[1]],
      [low[0], 6, high[1]],
    ]);
    expect(
      causesIn(
        merged(
          ground(() => -1, 2, 4000),
          roof,
        ),
        layout,
      ),
    ).toEqual([]);
  });
});

describe('there is one warning for', () => {
  test.each([
    [
      'a building',
      boxes([
        [-20, -1, 45],
        [20, 30, 95],
      ]),
      'The track runs through the blockout for 52 units, between node 2 and node 5',
    ],
    [
      'a thin post',
      boxes([
        [1.01, -1, 65.01],
        [1.02, 9, 65.02],
      ]),
      'The track runs through the blockout for 2 units, between node 3 and node 4',
    ],
    [
      'a low bridge',
      boxes([
        [-50, 1.2, 51],
        [50, 3, 59],
      ]),
      'The blockout is as little as 1.2 units over the floor for 10 units, between node 2 and node 3',
    ],
    [
      'a low roof of one skin',
      merged(flat, vault(4, 1.2)),
      'The blockout is as little as 1.2 units over the floor for 124 units, between node 1 and node 9',
    ],
    [
      'a building that a wall leans into',
      boxes([
        [2.1, -1, 41],
        [20, 30, 79],
      ]),
      'A wall cuts into the blockout for 40 units, between node 2 and node 4',
    ],
    [
      'ground just over the floor',
      ground(() => 1),
      'The track runs through the blockout for 200 units, between node 0 and node 10',
    ],
    [
      'ground far over it',
      ground(() => 20),
      'The track lies inside or under the blockout for 200 units, between node 0 and node 10',
    ],
    [
      'ground whose edge it passes under',
      ground(() => 20, 8, 160),
      'The track lies inside or under the blockout for 80 units, between node 0 and node 4',
    ],
    [
      'a building round all of it',
      merged(
        flat,
        boxes([
          [-5, -1, -5],
          [5, 9, 205],
        ]),
      ),
      'The track lies inside or under the blockout for 200 units, between node 0 and node 10',
    ],
  ])('%s', (_, mesh, cause) => {
    expect([...causesIn(mesh), ...causesIn(wound(mesh))]).toEqual([cause, cause]);
  });

  test('each narrow mouth of a tunnel of one skin, and none for what lies between', () => {
    const posts = [41, 157].map((z) =>
      boxes([
        [2.1, -1, z],
        [3, 3, z + 2],
      ]),
    );
    const cut = expect.stringMatching(/^A wall cuts into the blockout for 4 units/);
    expect(causesIn(merged(flat, vault(4), ...posts))).toEqual([cut, cut]);
  });

  test('each of two buildings, at its near face, with the nodes to change', () => {
    expect(
      faultsIn(
        boxes(
          [
            [-9, -1, 25],
            [9, 9, 45],
          ],
          [
            [-9, -1, 71],
            [9, 9, 75],
          ],
        ),
      ),
    ).toMatchObject([
      {
        kind: 'through-blockout',
        node: 1,
        position: [0, 0, expect.closeTo(24)],
        stretch: [{ route: 0, from: 1, to: 2 }],
      },
      { node: 3, position: [0, 0, expect.closeTo(70)], stretch: [{ route: 0, from: 3, to: 3 }] },
    ]);
  });

  test('a building across the start line, and a circuit that is buried all round', () => {
    expect(
      causesIn(
        boxes([
          [-9, -1, -9],
          [9, 9, 9],
        ]),
        ring,
      ),
    ).toEqual([expect.stringMatching(/between node 11 and node 1$/)]);
    expect(
      causesIn(
        ground(() => 9),
        ring,
      ),
    ).toEqual([expect.stringMatching(/for 31\d units, from node 0 round to it again$/)]);
  });

  test('a landing inside a building, but none for a mound under the jump', () => {
    const jump = layoutOf(
      routeThrough([[0, 0, 0], { position: [0, 0, 40], jump: true }, [0, 0, 60], [0, 0, 99]]),
    );
    expect(
      causesIn(
        merged(
          flat,
          boxes([
            [-5, -1, 50],
            [5, 9, 120],
          ]),
        ),
        jump,
      ),
    ).toEqual([expect.stringMatching(/inside .* node 2 and node 3$/)]);
    expect(
      causesIn(
        boxes([
          [-5, -1, 48],
          [5, 0.6, 52],
        ]),
        jump,
      ),
    ).toEqual([]);
  });
});

describe('against points sampled all over the track', () => {
  const share = fc.noBias(fc.integer({ min: 0, max: 1000 })).map((n) => n / 1000);
  const shares = (count) => fc.array(share, { minLength: count, maxLength: count });
  const circuit = shares(16).map((s) =>
    layoutOf(
      routeThrough(
        circle(20, 8).map(([x, , z], i) => ({ position: [x, 4 * s[i], z], tilt: 50 * s[8 + i] - 25 })),
        { closed: true },
      ),
    ),
  );
  const placing = shares(3).map(([turn, scale, lift]) => ({
    turn: 360 * turn,
    scale: 0.5 + scale,
    position: [20, 2 * lift, 0],
  }));
  const inOwnSpace = ({ position, turn, scale }, point) =>
    turnAbout(vec3d.sub(point, position), [0, 1, 0], (-turn * Math.PI) / 180).map((value) => value / scale);

  function pointsOver(span, { reach, low, high }) {
    const points = [];
    for (let section = 0; section <= span.sections; section += 0.125) {
      const [centre, across, up] = [RING.CENTRE, RING.ACROSS, RING.UP].map((value) =>
        ringValue({ span, section }, value),
      );
      for (let side = -6; side <= 6; side++)
        for (let level = 0; level <= 4; level++)
          points.push(
            vec3d.addScaled(
              vec3d.addScaled(centre, across, (reach * side) / 6),
              up,
              low + ((high - low) * level) / 4,
            ),
          );
    }
    return points;
  }

  /** `depthOf` is how far into the blockout a point of its own space is. Returns how many spans were sure either way. */
  function compare(layout, depthOf, tally) {
    const track = new Track(layout);
    const runs = blockoutFaults(track).flatMap(({ stretch }) => stretch);
    const deepest = (span, room) =>
      Math.max(...pointsOver(span, room).map((point) => depthOf(inOwnSpace(layout.blockout, point)))) *
      layout.blockout.scale;
    for (const span of track.spans()) {
      const isNamed = runs.some(({ from, to }) => from <= span.index && span.index <= to);
      const sure =
        deepest(span, { reach: 1.7, low: 0.3, high: 1.7 }) > 0.05
          ? 'cut'
          : deepest(span, { reach: 2.4, low: 0.25, high: 1.8 }) < -0.35 && 'clear';
      if (sure) expect(isNamed).toBe(sure === 'cut');
      tally[sure] = (tally[sure] ?? 0) + 1;
    }
  }

  test('buildings', () => {
    const box = shares(6).map((s) => {
      const min = [50 * s[0] - 30, 8 * s[1] - 4, 50 * s[2] - 30];
      return [min, min.map((value, axis) => value + 0.5 + [15, 9, 15][axis] * s[3 + axis])];
    });
    const tally = {};
    fc.assert(
      fc.property(
        circuit,
        fc.array(box, { minLength: 5, maxLength: 5 }),
        placing,
        (layout, all, settings) => {
          const depthOf = (point) =>
            Math.max(
              ...all.map(([min, max]) =>
                Math.min(...point.map((value, axis) => Math.min(value - min[axis], max[axis] - value))),
              ),
            );
          compare(among(layout, boxes(...all), settings), depthOf, tally);
        },
      ),
      { numRuns: 25 },
    );
    expect(Math.min(tally.cut, tally.clear)).toBeGreaterThan(15);
  });

  test('hills', () => {
    const tally = {};
    fc.assert(
      fc.property(circuit, shares(2), placing, (layout, [phase, height], settings) => {
        const hills = (x, z) => (2 + 4 * height) * Math.sin(x / 14 + 6 * phase) * Math.cos(z / 17) - 1;
        compare(among(layout, ground(hills, 12_800, 110), settings), ([x, y, z]) => hills(x, z) - y, tally);
      }),
      { numRuns: 15 },
    );
    expect(Math.min(tally.cut, tally.clear)).toBeGreaterThan(15);
  });
});

test('an edit looks again only at the spans that it changes, a fade at none, and a move at all', () => {
  const track = new Track(
    among(
      straight,
      boxes([
        [-9, -1, 25],
        [9, 9, 45],
      ]),
    ),
  );
  const looks = vi.spyOn(Solid.prototype, 'covers');
  const after = (layout) => {
    track.update(layout);
    const fresh = blockoutFaults(new Track(layout));
    looks.mockClear();
    expect(blockoutFaults(track)).toEqual(fresh);
    return looks.mock.calls.length;
  };
  const changed = (change) => ({ ...track.layout, blockout: { ...track.layout.blockout, ...change } });
  expect(after(track.layout)).toBeGreaterThanOrEqual(100);
  expect(after(changed({ opacity: 0.2, name: 'Other' }))).toBe(0);
  expect(after(changeNodes(track.layout, [straight.routes[0].nodes[10].id], { position: [1, 0, 200] }))).toBe(
    20,
  );
  expect(after(changed({ position: [0, 0, 60] }))).toBeGreaterThanOrEqual(100);
  looks.mockRestore();
});
