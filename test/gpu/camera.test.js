import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mat4d, vec3d } from 'wgpu-matrix';
import { cameraLookingAt, View } from '../../src/gpu/camera.ts';
import { boxAround } from '../../src/math/box-tree.ts';

const number = (min, max) => fc.double({ min, max, noNaN: true });
const point = fc.tuple(number(-500, 500), number(-500, 500), number(-500, 500));
const views = fc
  .tuple(point, point, fc.option(number(1, 500)))
  .filter(([from, to]) => vec3d.distance(from, to) > 1)
  .map(
    ([from, to, orthographicHeight]) => new View(cameraLookingAt(from, to, { orthographicHeight }), 800, 600),
  );

function pointSeenAt(view, x, y, distance) {
  const { origin, direction } = view.rayThrough(x, y);
  return vec3d.addScaled(origin, direction, distance);
}

test('looking along +Z, +X is to the right and +Y is up', () => {
  const pixel = [];
  const view = new View(cameraLookingAt([0, 0, 0], [0, 0, 1], { fieldOfView: 90 }), 800, 600);
  expect(view.project([1, 2, 10], pixel)).toBe(true);
  expect(pixel.map(Math.round)).toEqual([430, 240, 10]);
  expect(view.unitsPerPixel([1, 2, 10])).toBeCloseTo(1 / 30);
  expect(view.project([0, 0, -1], pixel)).toBe(false);
});

test('straight down, +Z is up the screen', () => {
  const view = new View(cameraLookingAt([0, 9, 0], [0, 0, 0]), 800, 600);
  expect(vec3d.distance(view.up, [0, 0, 1])).toBe(0);
  expect(vec3d.distance(view.right, [1, 0, 0])).toBe(0);
});

test('a ray, a projected point and the matrix that draws it agree', () => {
  fc.assert(
    fc.property(views, number(0, 800), number(0, 600), number(1, 900), (view, x, y, distance) => {
      const seen = pointSeenAt(view, x, y, distance);
      const pixel = [];
      view.project(seen, pixel);
      expect(Math.hypot(pixel[0] - x, pixel[1] - y)).toBeLessThan(1e-4);
      const matrix = mat4d.create();
      view.writeProjection(matrix);
      const clip = vec3d.transformMat4(vec3d.subtract(seen, view.position), matrix);
      expect(Math.hypot(400 * (1 + clip[0]) - x, 300 * (1 - clip[1]) - y)).toBeLessThan(1e-4);
      expect(clip[2] > 0 && clip[2] < 1).toBe(true);
    }),
  );
});

test('a box is seen inside the picture, and not beyond its edges or the haze', () => {
  fc.assert(
    fc.property(views, number(-800, 1600), number(-600, 1200), (view, x, y) => {
      const beyond = Math.max(-x, x - 800, -y, y - 600);
      fc.pre(Math.abs(beyond) > 1);
      expect(view.sees(boxAround(pointSeenAt(view, x, y, 100), 1e-4), 0)).toBe(beyond < 0);
    }),
  );
  const view = Object.assign(new View(), { drawDistance: 50 }).set(
    cameraLookingAt([0, 0, 0], [0, 0, 1]),
    8,
    6,
  );
  expect([-5, 49, 52].map((z) => view.sees(boxAround([0, 0, z], 1), 0))).toEqual([false, true, false]);
});
