// Views and points for the tests that read pixels.
import { line } from '../../support/layouts.js';

export const fromAbove = ([x, y, z], orthographicHeight = 20) => ({
  from: [x, y + 30, z],
  at: [x, y, z],
  camera: { orthographicHeight },
});
export const grid = (xs, zs) => xs.flatMap((x) => zs.map((z) => [x, 0, z]));
export const range = (from, to, count) => line([from], [to], count).flat();
export const changed = (a, b) =>
  a.filter((colour, i) => colour.some((v, channel) => Math.abs(v - b[i][channel]) > 25)).length;

/** A function that shows a layout and a scene in the lab, and reads the colours at some points. */
export const coloursIn = (lab) => async (layout, scene, points) => {
  await lab('edit', layout);
  await lab('setScene', scene);
  return lab('coloursAt', points);
};
