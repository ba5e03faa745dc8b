import { describe, expect, test } from 'vitest';
import { rgba } from '../../../src/gpu/colour.ts';
import { LIVERIES } from '../../../src/play/liveries.ts';
import { gridOf } from '../../../src/track/fittings/grid.ts';
import { RING } from '../../../src/track/rings/ring-layout.ts';
import { edgeOf, ringValue } from '../../../src/track/rings/rings.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { changed, coloursIn, fromAbove, grid, range } from './pixels.js';
import { useLab } from './use-lab.js';

const lab = useLab();
const coloursOf = coloursIn(lab);

function inkOf([red, green, blue]) {
  if (red > 1.5 * blue + 30 && green > blue) return 'gold';
  if (red > 2 * green && blue > green) return 'red';
  return green > 2 * red + 20 && green > blue ? 'green' : 'none';
}
const brightness = ([red, green, blue]) => (red + green + blue) / 3;
const plus = (a, b, scale) => a.map((value, i) => value + b[i] * scale);

/** From z = 0 to 120, in spans of 20 sections of 2 units, on a floor 6 wide. `middle` is the node at z = 40. */
const straight = (middle = {}, every = {}) =>
  layoutOf(
    routeThrough(
      line([0, 0, 0], [0, 0, 120], 4).map((position, i) => ({
        position,
        shape: shapeOfWidth(6),
        ...every,
        ...(i === 1 && middle),
      })),
    ),
  );
const withNode = (layout, index, change) => ({
  ...layout,
  routes: layout.routes.with(0, {
    ...layout.routes[0],
    nodes: layout.routes[0].nodes.with(index, { ...layout.routes[0].nodes[index], ...change }),
  }),
});

const inksOf = async (...args) => (await coloursOf(...args)).map(inkOf);

describe('pads', () => {
  /** On the tiles from z = 60 to 62. */
  const choice = [
    { at: 0.52, side: 'left' },
    { at: 0.52, side: 'right', kind: 'weapon' },
  ];
  const close = fromAbove([0, 0, 61], 6);

  test('fill their tiles and no more, and follow an edit', async () => {
    const layout = straight({ pads: choice });
    const inside = grid([-2.85, -0.15, 0.15, 2.85], [60.1, 61.9]);
    const beyond = grid([-1.5, 1.5], [59.9, 62.1]);
    expect(await inksOf(layout, close, inside)).toEqual([...Array(4).fill('gold'), ...Array(4).fill('red')]);
    expect(await inksOf(layout, close, beyond)).toEqual(Array(4).fill('none'));
    await lab('edit', withNode(layout, 1, { pads: [{ at: 0.57, side: 'right' }] }));
    const after = await lab('coloursAt', [...inside, ...beyond]);
    expect(after.map(inkOf)).toEqual([...Array(11).fill('none'), 'gold']);
  });

  test("are 2280's boxes in that mode, whether the layout's or the run's, and a pair leaves no gap", async () => {
    const layout = straight({ pads: choice });
    const modern = { ...layout, play: { ...layout.play, physics: '2280' } };
    const points = [...grid([-2.2, -2.08, -0.92, -0.8], [61]), ...grid([-2], [60.2, 60.35, 61.65, 61.8])];
    const box = ['none', 'gold', 'gold', 'none', 'none', 'gold', 'gold', 'none'];
    expect(await inksOf(modern, close, points)).toEqual(box);
    expect(await inksOf(layout, { ...close, physics: '2280' }, points)).toEqual(box);
    expect(await inksOf(modern, { ...close, physics: '2159' }, points.slice(4))).toEqual(
      Array(4).fill('gold'),
    );
    const row = withNode(modern, 1, { pads: [{ at: 0.52 }] });
    expect(await inksOf(row, close, grid([-2.9, -0.1, 0.1, 2.9], [61]))).toEqual(Array(4).fill('gold'));
  });

  test("a speed pad's chevrons point along the track", async () => {
    const zs = range(60.15, 61.85, 50);
    const foremostWhite = async (x) => {
      const colours = await coloursOf(straight({ pads: choice }), close, grid([x], zs));
      return zs[colours.findLastIndex(([, , blue]) => blue > 200)];
    };
    expect(await foremostWhite(-1.5)).toBeGreaterThan((await foremostWhite(-2.5)) + 0.3);
  });

  test('lie on floor that is dished and upside down, and do not show through it', async () => {
    const shape = { ...shapeOfWidth(6), leftFloor: [-3, 1, 0], rightFloor: [3, 1, 0] };
    const layout = straight({ pads: choice }, { shape, tilt: 160 });
    const place = { span: new Track(layout).spans()[1], section: 10.06 };
    const [centre, up] = [RING.CENTRE, RING.UP].map((value) => ringValue(place, value));
    const points = ['left', 'right'].map((side) =>
      ringValue(place, edgeOf(side)).map((value, i) => (value + centre[i]) / 2),
    );
    const from = (height) => ({ from: plus(plus(centre, up, height), [0, 0, -1], 1), at: centre });
    expect(await inksOf(layout, from(5), points)).toEqual(['gold', 'red']);
    expect(await inksOf(layout, from(-5), points)).toEqual(['none', 'none']);
  });

  test('can be seen from a craft a second away, and from an overview in which a tile is two pixels', async () => {
    const layout = straight({ pads: choice });
    const pixels = range(140, 180, 41).flatMap((x) => range(85, 115, 31).map((y) => [x, y]));
    for (const view of [{ from: [0, 1, 31], at: [0, 0.3, 61] }, fromAbove([0, 0, 61], 200)]) {
      const inks = await inksOf(layout, view, pixels);
      for (const ink of ['gold', 'red'])
        expect(inks.filter((each) => each === ink).length).toBeGreaterThan(12);
    }
  });
});

describe('the lap', () => {
  const circuit = layoutOf(routeThrough(circle(60), { closed: true }));

  /** For each slot, whether its figure is lit at the top, middle, upper left, lower left and upper right. */
  async function figuresOf(layout, slots) {
    const figures = [];
    for (const { place, offset } of slots) {
      const [centre, across, forward] = [RING.CENTRE, RING.ACROSS, RING.FORWARD].map((v) =>
        ringValue(place, v),
      );
      const middle = plus(plus(centre, across, offset), forward, -1.1);
      const bars = [
        [0, 0.4],
        [0, 0],
        [-0.2, 0.2],
        [-0.2, -0.2],
        [0.2, 0.2],
      ].map(([x, y]) => plus(plus(middle, across, x), forward, y));
      const colours = await coloursOf(layout, fromAbove(middle, 3), bars);
      figures.push(colours.map((colour) => Number(brightness(colour) > 200)).join(''));
    }
    return figures;
  }
  const ONE_TO_EIGHT = ['11000', '11011', '11001', '01101', '11100', '11110', '10001', '11111'];

  test('has its slots numbered where the craft start, also after the line is moved', async () => {
    const moved = { ...circuit, start: circuit.routes[0].nodes[5].id };
    const [before, after] = [circuit, moved].map((layout) => gridOf(new Track(layout)).slots);
    expect(await figuresOf(circuit, before)).toEqual(ONE_TO_EIGHT);
    expect(await figuresOf(moved, after)).toEqual(ONE_TO_EIGHT);
    expect(await figuresOf(moved, before.slice(-1))).toEqual(['00000']);
  });

  test('has a chequered finish if it is open, which moves with its end', async () => {
    const squares = (z) => grid([0.25, 0.75, 1.25, 1.75], [z - 1.25]);
    const isChequered = async (layout, z) => {
      const shades = (await coloursOf(layout, { from: [0, 2, z - 4], at: [0, 0, z - 1] }, squares(z))).map(
        brightness,
      );
      return shades.every((shade, i) => i === 0 || Math.abs(shade - shades[i - 1]) > 150);
    };
    const layout = straight();
    const longer = withNode(layout, 3, { position: [0, 0, 140] });
    expect(await isChequered(layout, 120)).toBe(true);
    expect(await isChequered(longer, 120)).toBe(false);
    expect(await isChequered(longer, 140)).toBe(true);
  });
});

test('a pit has green floor and a sign over its entrance, until the flag is cleared', async () => {
  const pit = straight({ recharge: true });
  const floor = [fromAbove([0, 0, 60], 60), grid([0.4], [37, 45, 78, 82])];
  const sign = [{ from: [0, 1, 25], at: [0, 2, 40] }, [[-0.08, 3.9, 40]]];
  expect(await inksOf(pit, ...floor)).toEqual(['none', 'green', 'green', 'none']);
  expect(await inksOf(pit, ...sign)).toEqual(['green']);
  // The entrance moves back a span, and then the pit goes.
  expect(await inksOf(withNode(pit, 0, { recharge: true }), ...sign)).toEqual(['none']);
  expect(await inksOf(pit, ...sign)).toEqual(['green']);
  const maglock = withNode(pit, 1, { recharge: false, maglock: true });
  expect(await inksOf(maglock, ...floor)).toEqual(Array(4).fill('none'));
  expect(await inksOf(maglock, ...sign)).toEqual(['none']);
});

describe('craft', () => {
  const craftAt = (position, rest) => ({
    position,
    forward: [0, 0, 1],
    up: [0, 1, 0],
    colour: rgba('#ff0040'),
    thrust: 0,
    ghost: false,
    ...rest,
  });
  const everywhere = range(1, 319, 160).flatMap((x) => range(1, 199, 100).map((y) => [x, y]));
  const pictureOf = (view, ...crafts) => coloursOf(straight(), { ...view, crafts }, everywhere);

  test('of the eight designs differ from behind and from ahead, even in one colour', async () => {
    for (const z of [59, 63]) {
      const view = { from: [0, 0.7, z], at: [0, 0.35, 61], camera: { fieldOfView: 25 } };
      const pictures = [];
      for (const { design } of LIVERIES)
        pictures.push(await pictureOf(view, craftAt([0, 0.3, 61], { design, trim: rgba('#ff0040') })));
      for (const [i, a] of pictures.entries())
        for (const [j, b] of pictures.slice(0, i).entries())
          expect(changed(a, b), `${j} and ${i}`).toBeGreaterThan(100);
    }
  });

  test('all eight cast shadows, on a pad too', async () => {
    const xs = range(-2.45, 2.45, 8);
    const view = { from: [0, 2.2, 56], at: [0, 0, 61] };
    const layout = straight({ pads: [{ at: 0.52, side: 'left' }] });
    const points = grid(xs, [60.75]);
    const bare = await coloursOf(layout, view, points);
    const shaded = await coloursOf(layout, { ...view, crafts: xs.map((x) => craftAt([x, 0.5, 61])) }, points);
    for (const [i, colour] of shaded.entries())
      expect(brightness(colour)).toBeLessThan(0.75 * brightness(bare[i]));
  });

  test('a rival between the camera and the followed craft is seen through, and one beside it is not', async () => {
    const view = { from: [0, 0.5, 59], at: [0, 0.3, 61] };
    const rival = (position) =>
      craftAt(position, { colour: rgba('#00ff40'), trim: rgba('#00ff40'), design: 1 });
    const solidPixels = async (followed, position) =>
      (await pictureOf(view, craftAt([0, 0.3, 61], { followed }), rival(position))).filter(
        (colour) => inkOf(colour) === 'green',
      ).length;
    const between = [0, 0.36, 59.95];
    expect(await solidPixels(true, between)).toBeLessThan((await solidPixels(false, between)) / 10);
    expect(await solidPixels(true, [0.5, 0.3, 61])).toBe(await solidPixels(false, [0.5, 0.3, 61]));
  });

  test('show a boost, a flash, a pit and their opacity', async () => {
    const view = { from: [1.6, 1, 60], at: [0, 0.3, 60.6] };
    const plain = await pictureOf(view, craftAt([0, 0.3, 61], { thrust: 1 }));
    for (const state of [{ boost: 1 }, { flash: 1 }, { recharge: 1 }, { opacity: 0.4 }]) {
      const picture = await pictureOf(view, craftAt([0, 0.3, 61], { thrust: 1, ...state }));
      expect(changed(plain, picture), JSON.stringify(state)).toBeGreaterThan(50);
    }
  });
});
