import { describe, expect, test } from 'vitest';
import { circuitOf } from '../../../src/app/benchmark/circuits.ts';
import { rgba } from '../../../src/gpu/colour.ts';
import { NETWORKS } from '../../../src/rules/networks.ts';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';
import { changed, coloursIn, fromAbove, grid, range } from './pixels.js';
import { useLab } from './use-lab.js';

const lab = useLab();
const coloursOf = coloursIn(lab);

const [RED, GREEN, BLUE] = ['#ff0000', '#00ff00', '#0000ff'];
const PURE = { floor: GREEN, walls: RED, supports: BLUE };

/** The channel that stands well above the others, if one does. */
function hueOf(colour) {
  const [top, second] = colour.toSorted((a, b) => b - a);
  return top > 1.8 * second + 20 ? ['red', 'green', 'blue'][colour.indexOf(top)] : 'none';
}

const straight = (node = {}, route = {}) =>
  routeThrough(
    line([0, 0, -20], [0, 0, 40], 4).map((position) => ({ position, ...node })),
    route,
  );

const huesOf = async (...args) => (await coloursOf(...args)).map(hueOf);

describe('handedness', () => {
  const onlyRight = layoutOf(straight({ leftWall: false }, { colours: PURE }));

  test('a right-hand wall is on the right, seen from the craft', async () => {
    const row = range(4, 316, 79).map((x) => [x, 130]);
    const hues = await huesOf(onlyRight, { from: [0, 2, 0], at: [0, 2, 10] }, row);
    expect(hues.indexOf('red')).toBeGreaterThan(row.length / 2);
    expect(hues.indexOf('green')).toBeLessThan(row.length / 2);
  });

  test('and from above, with +Z up the screen', async () => {
    expect(
      await huesOf(onlyRight, fromAbove([0, 0, 10]), [
        [137, 100],
        [183, 100],
      ]),
    ).toEqual(['none', 'red']);
  });

  test('the reference image has its top left corner towards −X and +Z, and hides no track below it', async () => {
    const scene = { ...fromAbove([0, 0, 0]), reference: { position: [0, 2, 0], width: 20, opacity: 1 } };
    const points = [
      [-6, 0, 6],
      [6, 0, 6],
      [-6, 0, -6],
      [-1.4, 0, -6],
    ];
    expect(await huesOf(onlyRight, scene, points)).toEqual(['red', 'green', 'blue', 'green']);
  });
});

test('a reference image wider than any texture is drawn all the same', async () => {
  const reference = { position: [0, 0, 0], width: 1000, opacity: 1, pixels: [10_000, 100] };
  const hues = await huesOf(layoutOf(), { ...fromAbove([0, 0, 0]), reference }, grid([-9, 9], [3]));
  expect(hues).toEqual(['red', 'green']);
});

test('a reference image far finer than the screen keeps its colours, from its smaller levels', async () => {
  const reference = { position: [0, 0, 0], width: 20, opacity: 1, pixels: [2047, 2047] };
  const hues = await huesOf(layoutOf(), { ...fromAbove([0, 0, 0]), reference }, grid([-6, 6], [6]));
  expect(hues).toEqual(['red', 'green']);
});

describe('the track', () => {
  test('shows its underside, and stays sharp at the edge of the world', async () => {
    const far = routeThrough(line([99_000, 0, 99_000], [99_000, 0, 99_040]), { colours: PURE });
    const scene = { from: [99_002, -1, 99_021], at: [99_002, 0, 99_023] };
    const points = [1.9, 2.2].map((x) => [99_000 + x, Math.max(0, x - 2), 99_023]);
    expect(await huesOf(layoutOf(far), scene, points)).toEqual(['green', 'red']);
  });

  test('looks different for each flag and each network', async () => {
    const points = grid(range(-1.9, 1.9, 20), range(-2.8, 2.8, 15));
    const gapAfter = (flag) =>
      routeThrough([[0, 0, -20], { position: [0, 0, 3], [flag]: true }, [0, 0, 20], [0, 0, 40]]);
    const routes = [
      ...['maglock', 'noTiltLock', 'allowOob'].map((flag) => straight({ [flag]: true })),
      ...['jump', 'teleporter'].map(gapAfter),
      ...NETWORKS.map((network) => straight({}, { network })),
    ];
    const pictures = [];
    for (const route of routes)
      pictures.push(await coloursOf(layoutOf(route), fromAbove([0, 0, 0], 7), points));
    for (const [i, a] of pictures.entries())
      for (const [j, b] of pictures.slice(0, i).entries())
        expect(changed(a, b), `${j} and ${i}`).toBeGreaterThan(10);
  });

  test('is painted by value, keeps its colour for NaN, and is painted again after an edit', async () => {
    const colouring = { values: [5, null, 9], low: 5, high: 9, ramp: [RED, BLUE] };
    const scene = { ...fromAbove([0, 0, 10], 60), colouring };
    const points = grid([1.3], [-10, 10, 30]);
    const layout = layoutOf(straight({}, { colours: PURE }));
    expect(await huesOf(layout, scene, points)).toEqual(['red', 'green', 'blue']);
    await lab('edit', { ...layout, sectionLength: 0.01 });
    expect((await lab('coloursAt', points)).map(hueOf)).toEqual(['red', 'green', 'blue']);
  });

  test('tints only the highlighted span', async () => {
    const layout = layoutOf(straight());
    const [scene, points] = [fromAbove([0, 0, 10], 60), grid([1.3], [-10, 10, 30])];
    const plain = await coloursOf(layout, scene, points);
    const lit = await coloursOf(layout, { ...scene, highlight: [layout.routes[0].nodes[1].id] }, points);
    expect(lit.map((colour, i) => changed([colour], [plain[i]]))).toEqual([0, 1, 0]);
  });

  test('has supports only when they are asked for', async () => {
    const layout = layoutOf(
      routeThrough(line([0, 10, 0], [0, 10, 40]), { colours: PURE }),
      routeThrough(line([50, 0, 90], [60, 0, 90])),
    );
    const scene = { from: [20, 5, 12], at: [0, 5, 12] };
    expect(await huesOf(layout, scene, [[0, 5, 12]])).toEqual(['none']);
    expect(await huesOf({ ...layout, supports: true }, scene, [[0, 5, 12]])).toEqual(['blue']);
  });

  test('counts its triangles, less the walls that are off', async () => {
    await coloursOf(
      layoutOf(straight({ leftWall: false })),
      { ...fromAbove([0, 0, 0]), wireframe: true },
      [],
    );
    expect((await lab('draw')).triangles).toBe(30 * 3 * 2);
  });
});

describe('crossings', () => {
  const across = (network, y = 0) => routeThrough(line([-30, y, 10], [30, y, 10]), { network });
  const overlap = grid(range(-1.2, 1.2, 5), range(8.8, 11.2, 5));
  /** So that the grid is not painted on the crossing. */
  const startingBeyond = (layout) => ({ ...layout, start: layout.routes[0].nodes[2].id });
  const views = [fromAbove([0, 0, 10]), { from: [3, 6, 3], at: [0, 0, 10] }];

  test('an impossible one is red all over, until a route is lifted', async () => {
    const street = straight({}, { network: 'Street' });
    for (const view of views)
      expect(new Set(await huesOf(startingBeyond(layoutOf(street, across('Rail'))), view, overlap))).toEqual(
        new Set(['red']),
      );
    expect(await huesOf(layoutOf(street, across('Rail', 5)), views[0], overlap)).not.toContain('red');
  });

  test("a solved one's markings are asymmetric, and one network's crossing is plain", async () => {
    const points = grid(range(-1.5, 1.5, 15), range(8.5, 11.5, 15));
    const close = fromAbove([0, 0, 10], 5);
    const piece = await coloursOf(startingBeyond(layoutOf(straight(), across('Street'))), close, points);
    const mirrored = points.map((_, i) => piece[15 * (14 - Math.floor(i / 15)) + (i % 15)]);
    expect(changed(piece, mirrored)).toBeGreaterThan(4);
    expect(changed(piece, piece.toReversed())).toBeGreaterThan(4);
    const plain = await coloursOf(startingBeyond(layoutOf(straight(), across('Road'))), close, points);
    expect(new Set(plain.map(String)).size).toBe(1);
  });

  test("an override shows the winner's floor alone", async () => {
    const street = [
      [-12, 0, -20],
      [1, 0, 0],
      [1, 0, 20],
      [12, 0, 40],
    ];
    const loser = routeThrough(street, { network: 'Street', colours: { ...PURE, floor: BLUE } });
    for (const view of views) {
      const hues = await huesOf(
        layoutOf(loser, straight({}, { colours: PURE })),
        view,
        grid([0.3, 1.3], range(6, 14, 9)),
      );
      expect(hues).not.toContain('blue');
      expect(hues.filter((hue) => hue === 'green').length).toBeGreaterThan(12);
    }
  });
});

describe('lists and craft', () => {
  const floor = layoutOf(straight({}, { colours: { ...PURE, floor: '#202020' } }));
  const above = { from: [0, 6, 6], at: [0, 0, 10] };

  test('a marker behind the track is hidden, dimmed or whole by its layer', async () => {
    const reds = [];
    for (const layer of ['world', 'through', 'top']) {
      const lists = [[layer, ['marker', [1.4, -2.5, 12], rgba(RED), 12, 'disc']]];
      reds.push((await coloursOf(floor, { ...above, lists }, [[1.4, -2.5, 12]]))[0][0]);
    }
    expect(reds[0]).toBeLessThan(reds[1] - 40);
    expect(reds[1]).toBeLessThan(150);
    expect(reds[2]).toBe(255);
  });

  /** How many pixels are red, of the row through the middle of a view from above. */
  async function redAcross(height, ...items) {
    const scene = { ...fromAbove([0, 0, 10], height), lists: [['top', ...items]] };
    const hues = await huesOf(
      layoutOf(),
      scene,
      range(130, 190, 61).map((x) => [x, 100]),
    );
    return { count: hues.filter((hue) => hue === 'red').length, first: 130 + hues.indexOf('red') };
  }

  test('a marker with a scale shrinks as the track does, and one without keeps its size', async () => {
    const marker = (scale) => ['marker', [0, 0, 10], rgba(RED), 16, 'disc', scale];
    expect((await redAcross(20, marker(4))).count).toBeGreaterThanOrEqual(14);
    expect((await redAcross(100, marker(0))).count).toBeGreaterThanOrEqual(14);
    const { count } = await redAcross(100, marker(4));
    expect(count).toBeGreaterThanOrEqual(4);
    expect(count).toBeLessThan(8);
  });

  test('a fringe keeps its width at any distance, on its outward side', async () => {
    const fringe = (x) =>
      [-50, 50].map((z) => ['fringe', [0, 0, z], [0, 0, 1], [x, 0, 0], rgba(RED), 10, z > 0]);
    for (const height of [20, 2000]) {
      expect(await redAcross(height, ...fringe(1))).toEqual({ count: 10, first: 160 });
      expect(await redAcross(height, ...fringe(-1))).toEqual({ count: 10, first: 150 });
    }
  });

  test('a line on the floor shows, though it starts behind the camera', async () => {
    const lists = [['world', ['line', [1.4, 0, -500], [1.4, 0, 30], rgba(BLUE), 5]]];
    expect(await huesOf(floor, { ...above, lists }, grid([1.4], [8, 12, 16]))).toEqual([
      'blue',
      'blue',
      'blue',
    ]);
  });

  test('a craft hides the floor and shades it, and a ghost casts no shadow', async () => {
    const layout = layoutOf(straight({}, { colours: PURE }));
    const craft = {
      position: [1.3, 0.5, 10],
      forward: [0, 0, 1],
      up: [0, 1, 0],
      colour: rgba(RED),
      thrust: 0,
    };
    const scene = { from: [0.3, 1.3, 9.8], at: [1.3, 0.2, 9.8] };
    const points = [
      [1.21, 0.54, 9.7],
      [1.3, 0, 9.75],
    ];
    const [bare, solid, ghost] = [
      await coloursOf(layout, scene, points),
      await coloursOf(layout, { ...scene, crafts: [{ ...craft, ghost: false }] }, points),
      await coloursOf(layout, { ...scene, crafts: [{ ...craft, ghost: true }] }, points),
    ];
    expect(hueOf(solid[0])).toBe('red');
    expect(solid[1][1]).toBeLessThan(0.75 * bare[1][1]);
    expect(ghost[1]).toEqual(bare[1]);
    expect(ghost[0][0]).toBeGreaterThan(bare[0][0] + 20);
  });
});

describe('cost', () => {
  function fromTheLine(layout) {
    const [x, y, z] = layout.routes[0].nodes[0].position;
    return { from: [x, y + 2, z - 5], at: [x, y, z + 20] };
  }

  test('only what is in view is drawn, with as many calls at any size', async () => {
    const frames = [];
    for (const sections of [1000, 100_000]) {
      const layout = circuitOf(sections);
      await coloursOf(layout, fromTheLine(layout), []);
      frames.push(await lab('draw'));
    }
    expect(frames[1].drawCalls).toBe(frames[0].drawCalls);
    expect(frames[0].visibleSections).toBeGreaterThan(50);
    expect(frames[0].visibleSections).toBeLessThan(500);
    expect(frames[1].visibleSections).toBeLessThan(1000);
  });

  test('a steady frame creates nothing and uploads no list again', async () => {
    const markers = Array.from({ length: 10_000 }, (_, i) => ['marker', [i, 0, 900], rgba(RED)]);
    const layout = circuitOf(550);
    await coloursOf(layout, { ...fromTheLine(layout), lists: [['top', ...markers]] }, []);
    const { calls } = await lab('draw');
    expect(Object.keys(calls).sort()).toEqual(['writeBuffer', 'written']);
    expect(calls.written).toBeLessThan(markers.length);
  });

  test('a new device draws the same picture, in one pool or in several', async () => {
    const points = range(2, 318, 80).flatMap((x) => range(2, 198, 50).map((y) => [x, y]));
    const colouring = { values: range(0, 1, 500), low: 0, high: 1, ramp: [RED, BLUE] };
    const scene = { ...fromAbove([0, 0, 0], 700), colouring };
    const before = await coloursOf(circuitOf(1000, 2), scene, points);
    await lab('newDevice', 300_000);
    expect((await lab('compare')).pools).toBeGreaterThan(1);
    expect(await lab('coloursAt', points)).toEqual(before);
    expect(before.map(hueOf)).toEqual(expect.arrayContaining(['red', 'blue']));
  });
});
