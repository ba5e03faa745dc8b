import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_SHAPE } from '../../src/layout/create.ts';
import { shapeSharer } from '../../src/layout/shared-shapes.ts';
import '../support/seed.js';

// Some differ by less than a hash can tell.
const value = fc.constantFrom(0, -0, 2, 2 + 2 ** -50, 1e-13, 0.57);
const shape = fc.tuple(value, value).map(([x, y]) => ({ ...DEFAULT_SHAPE, rightFloor: [x, y, 0] }));

test('shapes get one object just when they are equal', () => {
  fc.assert(
    fc.property(fc.array(shape, { maxLength: 20 }), (shapes) => {
      const given = [DEFAULT_SHAPE, ...shapes];
      const shared = given.map(shapeSharer());
      const first = (list, isSame) => list.map((one) => list.findIndex((other) => isSame(one, other)));
      expect(first(shared, Object.is)).toEqual(
        first(given, (a, b) => `${a.rightFloor}` === `${b.rightFloor}`),
      );
    }),
  );
});
