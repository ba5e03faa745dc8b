import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BoxTree, boxAround, boxesTouch } from '../../src/math/box-tree.ts';
import { EASING_OVERSHOOT, EASINGS, ease, reverseEasing } from '../../src/math/easing.ts';
import { axesOfEuler, eulerOfAxes } from '../../src/math/euler.ts';
import { acos, asin, atan2, cos, exp, sin } from '../../src/math/repeatable.ts';

const between = (min, max) =>
  fc.noBias(fc.integer({ min: 0, max: 1e9 })).map((n) => min + ((max - min) * n) / 1e9);

describe('the repeatable functions', () => {
  test.each([
    ['sin', 50],
    ['cos', 50],
    ['asin', 0.999],
    ['acos', 0.999],
    ['exp', 3],
  ])('%s agrees with Math', (name, limit) => {
    const property = fc.property(
      between(-limit, limit),
      (x) => Math.abs({ sin, cos, asin, acos, exp }[name](x) - Math[name](x)) < 2e-13,
    );
    fc.assert(property, { numRuns: 2000 });
  });

  test('atan2 agrees with Math in every quadrant and on the axes', () => {
    const value = fc.oneof(between(-9, 9), fc.constant(0));
    fc.assert(
      fc.property(value, value, (y, x) => Math.abs(atan2(y, x) - Math.atan2(y, x)) < 1e-14),
      { numRuns: 2000 },
    );
  });
});

test.each(EASINGS)('the easing %s runs from 0 to 1 without a step, and reverses', (easing) => {
  expect([ease(easing, 1e-9), ease(easing, 1 - 1e-9)]).toEqual([expect.closeTo(0, 3), expect.closeTo(1, 3)]);
  for (let x = 0.005; x < 1; x += 0.01) {
    expect(Math.abs(ease(easing, x) - 0.5)).toBeLessThanOrEqual(0.5 + EASING_OVERSHOOT);
    expect(ease(reverseEasing(easing), 1 - x)).toBeCloseTo(1 - ease(easing, x), 9);
  }
});

describe('Euler angles', () => {
  test('turn as Unity’s do: Y to the right, X downward, Z raising the right', () => {
    const near = (vector) => vector.map((value) => expect.closeTo(value, 9));
    expect(axesOfEuler([0, 90, 0]).forward).toEqual(near([1, 0, 0]));
    expect(axesOfEuler([90, 0, 0]).forward).toEqual(near([0, -1, 0]));
    expect(axesOfEuler([0, 90, 90]).right).toEqual(near([0, 1, 0]));
  });

  test('come back from their axes', () => {
    const property = fc.property(between(-89, 89), between(-179, 179), between(-179, 179), (...angles) => {
      expect(eulerOfAxes(axesOfEuler(angles))).toEqual(angles.map((angle) => expect.closeTo(angle, 8)));
    });
    fc.assert(property);
  });
});

test('a box tree finds what a plain search finds, after any loads, insertions and removals', () => {
  const box = fc
    .tuple(between(0, 60), between(0, 9), between(0, 60), between(0, 8))
    .map((values) => boxAround(values, values[3]));
  const steps = fc.array(fc.oneof(box, fc.nat()), { maxLength: 150, size: 'max' });
  const property = fc.property(fc.array(box, { maxLength: 40 }), steps, box, (loaded, edits, probe) => {
    const tree = new BoxTree();
    tree.load(loaded, (item, boxes, at) => boxes.set(item, at));
    const held = loaded.map((item, handle) => ({ item, handle }));
    for (const edit of edits) {
      if (typeof edit !== 'number') held.push({ item: edit, handle: tree.insert(edit, edit) });
      else if (held.length > 0) tree.remove(held.splice(edit % held.length, 1)[0].handle);
    }
    const items = held.map(({ item }) => item);
    const found = [];
    tree.query(probe, (item) => found.push(item.join()));
    expect(found.sort()).toEqual(
      items
        .filter((item) => boxesTouch(item, 0, probe, 0))
        .map((item) => item.join())
        .sort(),
    );
    let pairs = 0;
    tree.pairs(() => pairs++);
    expect(pairs).toBe(
      items.flatMap((a, i) => items.slice(i + 1).filter((b) => boxesTouch(a, 0, b, 0))).length,
    );
  });
  fc.assert(property);
});

test('a box tree filled along a line stays shallow', () => {
  const tree = new BoxTree();
  for (let i = 0; i < 5000; i++) tree.insert(i, boxAround([3 * i, 0, 0], 1));
  const probe = boxAround([3 * 4999, 0, 0], 0);
  let tested = 0;
  const found = [];
  tree.search(
    (boxes, at) => ++tested > 0 && boxesTouch(boxes, at, probe, 0),
    (item) => found.push(item),
  );
  expect(found).toEqual([4999]);
  expect(tested).toBeLessThan(80);
});
