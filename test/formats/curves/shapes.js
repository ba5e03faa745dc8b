// Layouts that give an importer something to recover.
import { circle, layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';

const at = (position, settings) => ({ position, ...settings });

/** An oval with a straight from the origin along +Z. `changes` are node settings by index. */
export function oval(changes = {}, settings = {}) {
  const points = [
    ...line([0, 0, 0], [0, 0, 120], 7),
    [12, 1, 145],
    [40, 3, 152],
    [60, 4, 125],
    ...line([60, 4, 100], [60, 0, 0], 5),
    [45, 0, -28],
    [12, 0, -26],
  ];
  return routeThrough(
    points.map((position, index) => at(position, changes[index])),
    { closed: true, ...settings },
  );
}

/** A lane beside the oval's straight, on the left for a `side` of −1. It leaves at `spread` units in 14. */
export function pitLane(side, spread = 7, settings = {}) {
  const x = (out) => side * (2 + out);
  const points = [
    [x(0), 0, 16],
    [x(spread), 0, 30],
    [x(9), 0, 50],
    [x(9), 0, 70],
    [x(spread), 0, 90],
    [x(0), 0, 104],
  ];
  return routeThrough(points, settings);
}

export const bankedOval = () =>
  layoutOf(
    oval({
      7: { tilt: -20, shape: shapeOfWidth(6) },
      8: { tilt: -35, shape: shapeOfWidth(7) },
      9: { tilt: -15 },
      15: { tilt: -25 },
    }),
  );

/** A vertical loop with a side-step, then a full roll. */
export function loopAndRoll() {
  const loop = Array.from({ length: 9 }, (_, i) => {
    const angle = (i * Math.PI) / 4;
    const tilt = i < 3 ? 0 : i < 7 ? 180 : 360;
    return at([i, 20 - 20 * Math.cos(angle), 40 + 20 * Math.sin(angle)], {
      tilt: i === 2 ? 90 : i === 6 ? 270 : tilt,
    });
  });
  const after = [
    at([8, 0, 80], { tilt: 360 }),
    at([8, 0, 140], { tilt: 720 }),
    at([8, 0, 170], { tilt: 720 }),
  ];
  return layoutOf(routeThrough([[0, 0, 0], ...loop, ...after]));
}

export const horseshoe = () => layoutOf(routeThrough(circle(30).slice(0, 11)));
