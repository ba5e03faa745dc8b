import { createZone, PHYSICS_MODES, SPEED_CLASSES } from '../../../src/index.ts';
import { randomFrom } from '../../sim/courses.js';
import { layoutOf, routeThrough, shapeOfWidth } from '../../support/layouts.js';

export const LIP = 4;

/** An open track with one jump, at node LIP, and now and then each thing that makes a flight differ from its arc. */
export function randomJump(seed) {
  const random = randomFrom(seed);
  const between = (low, high) => low + (high - low) * random();
  const sometimes = (chance, make, otherwise = 0) => (random() < chance ? make() : otherwise);
  const oneOf = (choices) => choices[Math.floor(between(0, choices.length))];
  const heading = between(0, 2 * Math.PI);
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  const at = (x, y, z) => [x * cos + z * sin, y, z * cos - x * sin];

  const gap = sometimes(0.1, () => between(0.05, 2), between(5, 30));
  const drop = between(-0.1, 0.5) * gap;
  const aside = sometimes(0.3, () => between(-1, 1) * gap);
  const bend = sometimes(0.5, () => between(-2, 2));
  const step = between(6, 18);
  const open = sometimes(0.4, () => ({ allowOob: true, leftWall: false, rightWall: false }), {});
  const landing = [0, 1, 2, 3, 4, 5].map((i) => {
    const angles = Array.from({ length: i }, (_, turn) => bend * Math.min(turn, 2) * 0.6);
    const [x, z] = [Math.sin, Math.cos].map((part) =>
      angles.reduce((sum, angle) => sum + step * part(angle), 0),
    );
    return { position: at(aside + x, -drop, 110 + gap + z), ...(i < 3 && open) };
  });
  landing[0].tilt = sometimes(0.4, () => between(-35, 35));
  const lip = {
    position: at(0, 0, 110),
    jump: true,
    tangentPitch: between(-5, 25),
    tangentYaw: sometimes(0.2, () => between(-30, 30)),
    tilt: sometimes(0.3, () => between(-20, 20)),
    ...open,
  };
  const crest = at(
    0,
    sometimes(0.25, () => between(0.5, 4)),
    96,
  );
  const track = routeThrough([at(0, 0, 0), at(0, 0, 45), at(0, 0, 82), crest, lip, ...landing]);

  const [y, z, tilt] = [between(-4, 4), 110 + gap * between(0.3, 1.2), oneOf([0, 90])];
  const bridge = routeThrough(
    [-20, 20].map((x) => ({ position: at(x, y, z), tilt, shape: shapeOfWidth(3) })),
  );
  const zone = createZone({
    position: at(0, 0, 110 + between(0, gap)),
    rotation: [0, (heading * 180) / Math.PI, 0],
    scale: [40, 40, between(5, 40)],
    gravity: between(0.1, 2),
    grip: between(0.3, 1.2),
  });
  const layout = layoutOf(track, ...sometimes(gap > 8 ? 0.2 : 0, () => [bridge], []));
  const play = { ...layout.play, physics: oneOf(PHYSICS_MODES), speedClass: oneOf(SPEED_CLASSES) };
  return { ...layout, play, zones: sometimes(0.4, () => [zone], []) };
}
