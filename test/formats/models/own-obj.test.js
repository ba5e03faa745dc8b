// Our own exports, read back as layouts.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { readLayout, writeLayout } from '../../../src/formats/registry.ts';
import { Track } from '../../../src/track/track.ts';
import { ringsAlong } from '../../support/geometry.js';
import { circle, layoutOf, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { farthestFrom, fineSections } from '../curves/measure.js';
import { bytesOf, setPieces, textOf } from '../support.js';

const firstRing = (layout) => ringsAlong(new Track(layout), layout.routes[0])[0];

/** The farthest that the centre or an edge of `original` lies from the same line of `copy`. */
function strayOf(original, copy) {
  const [from, to] = [fineSections(original, 1), fineSections(copy)];
  const strays = ['centre', 'left', 'right'].map((line) =>
    farthestFrom(
      from.map(([ring]) => ring[line]),
      to.map((rings) => rings.map((ring) => ring[line])),
    ),
  );
  return Math.max(...strays);
}

const between = (min, max) =>
  fc.noBias(fc.integer({ min: 10 * min, max: 10 * max })).map((tenths) => tenths / 10);
const nodes = fc.array(
  fc.record({
    radius: between(60, 100),
    height: between(0, 12),
    tilt: between(-25, 25),
    width: between(4, 9),
  }),
  { minLength: 6, maxLength: 10 },
);

function circuitOf(settings) {
  const placed = settings.map(({ radius, height, tilt, width }, i) => {
    const angle = (2 * Math.PI * i) / settings.length;
    const shape = { ...shapeOfWidth(width), leftFloor: [-2, 0, 0] };
    return { position: [radius * Math.cos(angle), height, radius * Math.sin(angle)], tilt, shape };
  });
  return layoutOf(routeThrough(placed, { closed: true }));
}

describe.each([
  ['plain', {}],
  ['split', { split: true }],
])('our %s OBJ', (_, options) => {
  const written = async (layout) => (await writeLayout('a.obj', layout, options)).bytes;
  const back = async (layout) => readLayout('a.obj', await written(layout));

  test('of a plain circuit comes back within 0.1 units, from the same start', async () => {
    const property = fc.asyncProperty(nodes.map(circuitOf), async (original) => {
      const { layout, source, warnings } = await back(original);
      expect([layout.routes[0].closed, source.line.paths.length, warnings]).toEqual([true, 1, []]);
      expect(strayOf(original, layout)).toBeLessThan(0.1);
      expect(vec3d.dist(firstRing(layout).left, firstRing(original).left)).toBeLessThan(0.1);
    });
    await fc.assert(property, { numRuns: 3, endOnFailure: true });
  });

  test('that has lost its heading in another program still gives its floor', async () => {
    const original = layoutOf(routeThrough(circle(40), { closed: true }));
    const { layout } = await readLayout(
      'a.obj',
      bytesOf(textOf(await written(original)).replace(/^#.*/, '')),
    );
    expect(strayOf(original, layout)).toBeLessThan(0.1);
    expect(vec3d.dist(firstRing(layout).left, firstRing(original).left)).toBeLessThan(0.1);
  });

  test('of a sprint that is wider than it is long runs the same way', async () => {
    const shape = shapeOfWidth(30);
    const original = layoutOf(routeThrough([0, 4].map((z) => ({ position: [0, 0, z], shape }))));
    const { layout } = await readLayout('a.obj', await written(original), { scale: 1 });
    expect(strayOf(original, layout)).toBeLessThan(0.1);
  });

  test('with a jump and a pit lane says what became of them', async () => {
    const [main, pit] = setPieces().routes;
    const original = layoutOf(
      { ...main, nodes: main.nodes.map((node) => ({ ...node, teleporter: false })) },
      pit,
    );
    const { layout, source, warnings } = await back(original);
    expect(source.line.paths.map(({ closed }) => closed)).toEqual([true, false]);
    expect(strayOf(original, layout)).toBeLessThan(0.3);
    expect(vec3d.dist(firstRing(layout).centre, firstRing(original).centre)).toBeLessThan(0.1);
    expect(warnings.join('\n')).toMatch(/1 gap .* mark any jump again\nonly one of the floor's 2 strips/);
  });
});
