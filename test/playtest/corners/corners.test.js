import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { insertNode } from '../../../src/edits/insert-node.ts';
import { readTrm } from '../../../src/formats/trm/read-trm.ts';
import { createLayout } from '../../../src/layout/create.ts';
import { cornersOf } from '../../../src/playtest/corners/corners.ts';
import { stretchAt, stretchesOf } from '../../../src/playtest/corners/stretches.ts';
import { Track } from '../../../src/track/track.ts';
import { example } from '../../play/support.js';
import { brokenCircuits, circuit, loop, ovalPoints, randomCircuit } from '../../sim/courses.js';
import {
  layoutWithVerticals,
  mirrored,
  mirroring,
  openCase,
  randomFrom,
  turned,
  turning,
} from '../../support/compass.js';
import { corpusBytes, describeCorpus } from '../../support/corpus.js';
import { circle, layoutOf, line, routeThrough } from '../../support/layouts.js';
import {
  cornersIn,
  left,
  moved,
  randomPieces,
  right,
  road,
  SEEDS,
  sprint,
  startingAt,
  straight,
} from './support.js';

/** As "R90 L45", to the nearest 15°. */
const outline = (layout) =>
  cornersIn(layout)
    .map(({ direction, angle }) => direction[0].toUpperCase() + 15 * Math.round(angle / 15))
    .join(' ');
const directions = (layout) => outline(layout).replace(/[\d ]/g, '');

describe('corners are counted as a designer would', () => {
  test.each([
    ['a straight', [], ''],
    ['a hairpin', [right(180, 6)], 'R180'],
    ['a chicane', [left(45, 12), right(45, 12)], 'L45 R45'],
    ['a double apex', [right(90, 30), straight(10), right(90, 30)], 'R180'],
    ['two corners with a straight between', [right(90, 12), straight(30), right(90, 12)], 'R90 R90'],
    ['a corner that tightens', [left(90, 45), left(90, 14)], 'L180'],
    ['a long sweeper', [left(60, 200)], 'L60'],
    ['a curve too gentle to notice', [left(45, 600)], ''],
    ['wiggles', [left(6, 40), right(12, 40), left(12, 40), right(6, 40)], ''],
    ['a helix', [right(720, 20, { rise: 16 })], 'R720'],
    ['a wall ride', [straight(12, { tilt: -45 }), right(180, 30, { tilt: -90 })], 'R180'],
    ['a crest and a dip', [straight(20, { rise: 12 }), straight(20, { rise: -12 })], ''],
    ['a corner that is cut by a jump', [right(45, 30), straight(8, { jump: true }), right(45, 30)], 'R90'],
  ])('%s', (_, pieces, expected) => expect(outline(sprint(...pieces))).toBe(expected));

  test('a loop, a corkscrew and a teleporter are none', () => {
    expect(outline(loop(15))).toBe('');
    expect(outline(example('vertigo.json'))).toBe('R180 R135 L45');
    const points = [[0, 0, 0], { position: [0, 0, 50], teleporter: true }, [90, 0, 0], [140, 0, 0]];
    expect(outline(layoutOf(routeThrough(points)))).toBe('');
  });

  test('a teleporter parts two corners, also on the line', () => {
    const layout = road([right(90, 20), straight(30, { teleporter: true }), right(90, 20)]);
    expect(directions(layout)).toBe('RR');
    const arc = road([right(270, 30), straight(1, { teleporter: true })], { closed: true });
    expect(outline(arc)).toBe('R255');
  });

  test('a circle is one, from line to line, and an ellipse two', () => {
    const [corner, ...others] = cornersIn(openCase('plain-circle'));
    expect(others).toEqual([]);
    expect(corner).toMatchObject({ direction: 'left', start: 0, runUp: null, angle: expect.closeTo(360) });
    expect(corner.radius).toBeCloseTo(192, 0);
    expect(directions(circuit(circle(70, 16).map(([x, y, z]) => [x, y, 2.3 * z])))).toBe('RR');
  });

  test.each([1.5, 1.7, 2])(
    'an oval %s times as long as wide, which never runs straight, has one at each end',
    (length) => {
      const corners = cornersIn(circuit(circle(40, 24).map(([x, y, z]) => [x, y, length * z])));
      expect(corners.map(({ node, direction }) => [node, direction])).toEqual([
        [6, 'right'],
        [18, 'right'],
      ]);
      expect(corners[0].angle).toBeCloseTo(corners[1].angle, 0);
    },
  );

  test('Cinder Pass has nine, the hairpin at its tip', () => {
    const layout = openCase('cinder-pass');
    expect(outline(layout)).toBe('R180 L30 R60 L120 R165 L90 R90 L60 R150');
    const hairpin = cornersIn(layout)[4];
    expect(hairpin).toMatchObject({ route: 0, node: 24, id: layout.routes[0].nodes[24].id });
    expect(vec3d.distance(hairpin.position, layout.routes[0].nodes[24].position)).toBeLessThan(1);
  });

  test('a square has four, each at its node', () => {
    const layout = openCase('square-corners');
    expect(outline(layout)).toBe('R90 R90 R90 R90');
    for (const { node, position } of cornersIn(layout))
      expect(vec3d.distance(position, layout.routes[0].nodes[node].position)).toBeLessThan(0.1);
  });

  test('a lap of several routes has corners on each', () => {
    const { nodes } = circuit(ovalPoints()).routes[0];
    const [head, tail] = [nodes.slice(0, 12), nodes.slice(12)].map((part) => routeThrough(part));
    const corners = cornersIn(layoutOf({ ...head, link: tail.id }, { ...tail, link: head.id }));
    expect(corners.map(({ route, node }) => [route, node])).toEqual([
      [0, 6],
      [1, 6],
    ]);
  });

  test('one that spans the line is one, and comes first if its apex does', () => {
    const oval = circuit(ovalPoints());
    const { length } = new Track(oval).lap;
    for (const [start, nodes] of [
      [5, [6, 18]],
      [6, [6, 18]],
      [7, [18, 6]],
    ]) {
      const corners = cornersIn(startingAt(oval, start));
      expect(corners.map(({ node }) => node)).toEqual(nodes);
      const spanning = corners.find(({ node }) => node === 6);
      expect(spanning.start).toBeLessThan(length);
      expect(spanning.end).toBeGreaterThan(length);
    }
  });

  describeCorpus('on real tracks', () => {
    test("the game's example has two hairpins, esses and a chicane", () => {
      const { layout } = readTrm(corpusBytes('ballisticng/trm/UTExample_TrackSurfaces.trm'));
      expect(directions(layout)).toBe('RLRLRRLR');
    });
  });
});

test('a corner has the angle, radius and width that it was built with', () => {
  for (const seed of SEEDS) {
    const pieces = randomPieces(seed).map((piece, i) => ({ ...piece, width: piece.angle ? 3 + i / 4 : 8 }));
    const built = pieces.filter(({ angle }) => angle);
    const corners = cornersIn(sprint(...pieces));
    expect(corners).toHaveLength(built.length);
    for (const [i, { angle, length, width }] of built.entries()) {
      const corner = corners[i];
      expect(corner.direction).toBe(angle > 0 ? 'right' : 'left');
      expect(Math.abs(corner.angle - Math.abs(angle))).toBeLessThan(5);
      expect(Math.abs(corner.radius / (length / Math.abs((angle * Math.PI) / 180)) - 1)).toBeLessThan(0.25);
      expect(corner.width).toBeCloseTo(width);
    }
  }
});

test('the section length changes none', () => {
  const layout = openCase('cinder-pass');
  const figures = (each) => cornersIn(each).map(({ angle, radius }) => [angle.toFixed(3), radius.toFixed(3)]);
  expect(figures({ ...layout, sectionLength: 40 })).toEqual(figures(layout));
});

describe('corners are steady', () => {
  const SWAPPED = { left: 'right', right: 'left' };
  const circuits = [openCase('cinder-pass'), example('vertigo.json'), ...SEEDS.map(randomCircuit)];

  function expectAlike(corners, wanted, { degrees = 1e-4, units = 1e-4 } = {}) {
    expect(corners.map(({ direction }) => direction)).toEqual(wanted.map(({ direction }) => direction));
    for (const [i, { angle, position }] of wanted.entries()) {
      expect(Math.abs(corners[i].angle - angle)).toBeLessThan(degrees);
      expect(vec3d.distance(corners[i].position, position)).toBeLessThan(units);
    }
  }

  test('when the layout is turned or mirrored', () => {
    for (const [i, layout] of [...circuits, ...SEEDS.map(layoutWithVerticals)].entries()) {
      const corners = cornersIn(layout);
      const degrees = 17 + 41 * i;
      expectAlike(
        cornersIn(turned(layout, degrees)),
        corners.map((corner) => ({ ...corner, position: turning(degrees)(corner.position) })),
        { degrees: 0.1, units: 0.1 },
      );
      expectAlike(
        cornersIn(mirrored(layout)),
        corners.map((corner) => ({
          ...corner,
          position: mirroring(corner.position),
          direction: SWAPPED[corner.direction],
        })),
        { degrees: 0.1, units: 0.1 },
      );
    }
  });

  test('when the start line moves', () => {
    const byNode = (layout) => cornersIn(layout).toSorted((a, b) => a.node - b.node);
    for (const layout of circuits) expectAlike(byNode(startingAt(layout, 5)), byNode(layout));
  });

  test('when a node is inserted or nudged', () => {
    for (const seed of SEEDS) {
      const { between, pick } = randomFrom(seed);
      const layout = seed % 2 ? openCase('cinder-pass') : sprint(...randomPieces(seed));
      const track = new Track(layout);
      const span = pick(track.lap.legs.filter(({ span }) => !span.isGap)).span;
      const inserted = insertNode(layout, span, between(0.3, 0.7)).layout;
      const nudged = moved(layout, span.index, [between(-0.05, 0.05), 0, between(-0.05, 0.05)]);
      for (const edited of [inserted, nudged])
        expectAlike(cornersIn(edited), cornersOf(track), { degrees: 5, units: 5 });
    }
  });

  test('when the track is changed elsewhere', () => {
    for (const seed of SEEDS) {
      const layout = sprint(...randomPieces(seed));
      const corners = cornersIn(layout);
      const edited = cornersIn(moved(layout, corners[2].node, [4, 1, -3]));
      expectAlike([...edited.slice(0, 2), ...edited.slice(-3)], corners.toSpliced(2, 1));
    }
  });

  test('when a corner is banked', () => {
    const banked = (tilt) => cornersIn(sprint(right(120, 25, { tilt })));
    for (const tilt of [-30, -85, 20]) expectAlike(banked(tilt), banked(0), { units: 0.01 });
  });
});

describe('stretches', () => {
  const odd = [
    ...Object.values(brokenCircuits()),
    createLayout(),
    layoutOf(routeThrough([[0, 0, 0]])),
    circuit([
      [0, 0, 0],
      [0, 0, 0],
      [0, 0, 0],
    ]),
    circuit(circle(0.3)),
    circuit(circle(1e-7)),
    layoutOf(routeThrough(line([0, 0, 0], [0, 0, 9000]))),
  ];

  test('hold their apexes and never overlap, on any layout', () => {
    const layouts = [
      ...odd,
      openCase('plain-circle'),
      ...SEEDS.flatMap((seed) => [startingAt(randomCircuit(seed), seed % 9), layoutWithVerticals(seed)]),
    ];
    for (const layout of layouts) {
      const track = new Track(layout);
      const { lap } = track;
      const corners = cornersOf(track);
      const stretches = stretchesOf(corners, lap);
      for (const [i, { angle, radius, width, start, apex, end, radii, position }] of corners.entries()) {
        expect([angle, radius, width, start, end, ...radii, ...position].every(Number.isFinite)).toBe(true);
        expect(start < apex && apex < end).toBe(true);
        expect(stretchAt(stretches, lap, apex)).toBe(i);
      }
      for (let distance = 0.123; distance < lap.length && corners.length > 0; distance += 1) {
        const holding = stretches.filter((stretch) => stretchAt([stretch], lap, distance) === 0);
        expect(holding.length).toBeLessThan(2);
      }
    }
  });

  test('charge the wall after a corner to it, and the middle of a long straight to none', () => {
    const track = new Track(sprint(right(90, 10), straight(50), left(90, 10), straight(300), right(90, 10)));
    const corners = cornersOf(track);
    const at = (distance) => stretchAt(stretchesOf(corners, track.lap), track.lap, distance);
    const [first, second] = corners;
    const places = [
      10,
      first.start - 30,
      first.end + 20,
      second.start - 10,
      second.end + 50,
      second.end + 150,
    ];
    expect(places.map(at)).toEqual([-1, 0, 0, 1, 1, -1]);
  });

  test('leave no gap between close corners, over the line too', () => {
    const track = new Track(
      road(
        [0, 1, 2, 3].flatMap(() => [right(90, 10), straight(50)]),
        { closed: true },
      ),
    );
    const stretches = stretchesOf(cornersOf(track), track.lap);
    expect(stretches).toHaveLength(4);
    expect(stretches.reduce((sum, { from, to }) => sum + to - from, 0)).toBeCloseTo(track.lap.length);
  });
});
