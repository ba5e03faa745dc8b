import { answerer } from '../../src/playtest/workers/jobs.ts';
import { Pool } from '../../src/playtest/workers/pool.ts';
import { layoutOf, line, routeThrough } from '../support/layouts.js';

/** A pool whose workers run in this thread, and copy their messages as real ones do. */
export function localPool(count = 1) {
  return new Pool({
    count,
    start(onReply) {
      const answer = answerer();
      const send = (request) =>
        setImmediate(() => onReply(structuredClone(answer(structuredClone(request)))));
      return { send, terminate() {} };
    },
    afterGrace() {},
  });
}

/**
 * A circuit that runs along +Z to a level lip at z = 150, jumps `gap` on and `drop` down to a level landing
 * `aside` to the right, runs on for `runway`, and turns back through a bend of radius `bend`.
 */
export function jumpCircuit({ gap = 15, drop = 4, aside = 0, runway = 120, bend = 40 } = {}) {
  // The automatic tangents lean half way to the gap's chord; these undo that.
  const chord = Math.hypot(aside, drop, gap);
  const [x, y, z] = [aside / chord, -drop / chord, gap / chord + 1];
  const degrees = 180 / Math.PI;
  const level = {
    tangentPitch: -Math.atan2(y, Math.hypot(x, z)) * degrees,
    tangentYaw: -Math.atan2(x, z) * degrees,
  };
  const far = 150 + gap + runway;
  const turn = (centre, radius, height, along, sign) =>
    [0, 1, 2, 3, 4].map((i) => {
      const angle = (i * Math.PI) / 4;
      return [centre - sign * radius * Math.cos(angle), height, along + sign * radius * Math.sin(angle)];
    });
  const back = aside + 2 * bend;
  const points = [
    ...line([0, 0, 0], [0, 0, 135], 4),
    { position: [0, 0, 150], jump: true, ...level },
    { position: [aside, -drop, 150 + gap], ...level },
    [aside, -drop, 150 + gap + runway / 2],
    ...turn(aside + bend, bend, -drop, far, 1),
    ...line([back, -drop, far - 20], [back, 0, -10], 5),
    ...turn(back / 2, back / 2, 0, -30, -1),
  ];
  return layoutOf(routeThrough(points, { closed: true }));
}
