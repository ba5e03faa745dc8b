import { Vec3 } from 'cannon-es';
import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { View } from '../../src/gpu/camera.ts';
import { EXAMPLES } from '../../src/layout/examples.ts';
import { DEGREE } from '../../src/math/scalar.ts';
import { PlanView } from '../../src/play/plan-view.ts';
import { CAMERA_NAMES } from '../../src/sim/camera-views.ts';
import { Floor } from '../../src/sim/collision/floor.ts';
import { EVENT } from '../../src/sim/events.ts';
import { TICK } from '../../src/sim/tick.ts';
import { Track } from '../../src/track/track.ts';
import { loop, straight } from '../sim/courses.js';
import { example, flyTo, flyUntil, IDLE, play, withPlay } from './support.js';

const viewOf = ({ chase }) => new View(chase.camera, 1, 1);
const degreesBetween = (a, b) =>
  (2 * Math.asin(Math.max(vec3d.distance(a.forward, b.forward), vec3d.distance(a.up, b.up)) / 2)) / DEGREE;

function pixelOf(view, point) {
  const pixel = [Number.NaN, Number.NaN, 0];
  view.project(point, pixel);
  return pixel;
}

/** What the camera shows at each tick of a lap. */
function filmLap(layout, camera) {
  const session = play(withPlay(layout, { speedClass: 'Zen' }), { autopilot: true });
  const shots = [];
  session.useCamera(camera);
  flyUntil(session, (sim) => {
    const view = viewOf(session);
    const { position, forward } = session.stage.craft;
    const floor = new Floor(sim.place.span);
    floor.moveTo(sim.place.span, sim.place.section);
    floor.follow(new Vec3(...view.position));
    shots.push({
      view,
      events: sim.events,
      craft: pixelOf(view, position),
      tail: pixelOf(view, vec3d.addScaled(position, forward, -0.5)),
      ahead: pixelOf(view, vec3d.addScaled(position, forward, 5)),
      height: floor.inside ? floor.height : Infinity,
    });
    return sim.lapTimes.length > 0;
  });
  return shots;
}

describe.each(CAMERA_NAMES)('the %s camera', (camera) => {
  const layouts = [
    ...EXAMPLES.map(({ name, file }) => [name, example(file)]),
    ['a tight loop', loop(12, { maglock: true })],
  ];

  test.each(layouts)('never flips, enters the floor or loses the craft on %s', (_, layout) => {
    const shots = filmLap(layout, camera);
    // A teleport is drawn from the tick on which it happens.
    const turns = shots
      .slice(1)
      .map(({ view, events }, i) => (events & EVENT.TELEPORT ? 0 : degreesBetween(view, shots[i].view)));
    expect(Math.max(...turns) / TICK).toBeLessThan(270);
    expect(Math.min(...shots.map(({ height }) => height))).toBeGreaterThan(0.15);
    if (camera === 'Cockpit') return;
    expect(Math.max(...shots.map(({ craft }) => Math.abs(craft[0] - 0.5)))).toBeLessThan(0.15);
    expect(Math.max(...shots.map(({ craft }) => craft[1]))).toBeLessThan(0.85);
    expect(Math.max(...shots.map(({ tail }) => tail[1]))).toBeLessThan(0.9);
  });

  test('goes through a teleporter with the picture unchanged', () => {
    const shots = filmLap(example('vertigo.json'), camera);
    const at = shots.findIndex(({ events }) => events & EVENT.TELEPORT);
    expect(degreesBetween(shots[at - 1].view, shots[at].view)).toBeGreaterThan(30);
    for (let tick = at; tick < at + 30; tick++) {
      expect(vec3d.distance(shots[tick].ahead, shots[tick - 1].ahead)).toBeLessThan(0.005);
    }
  });
});

test.each([
  ['2159', {}, 0],
  ['2159', { noTiltLock: true }, 25],
  ['2280', {}, 25],
])('on a bank of 25° in %s with %o, the horizon tips by %i°', (physics, flags, tip) => {
  const session = play(withPlay(straight(400, { tilt: 25, ...flags }), { physics }));
  flyTo(session, 5);
  expect(Math.abs(Math.asin(viewOf(session).right[1]) / DEGREE - tip)).toBeLessThan(2);
});

test('the picture widens with speed, and looking back shows the craft from ahead', () => {
  const session = play(straight());
  const atRest = session.chase.camera.fieldOfView;
  flyTo(session, 6);
  expect(session.chase.camera.fieldOfView).toBeGreaterThan(atRest + 10);
  session.advance(TICK, { ...IDLE, lookBack: true });
  const view = viewOf(session);
  expect(view.forward[2]).toBeLessThan(-0.9);
  expect(pixelOf(view, session.stage.craft.position)[0]).toBeCloseTo(0.5);
});

test('the minimap fills its square unmirrored, and tells the kinds of track apart', () => {
  const plan = new PlanView(new Track(example('vertigo.json')), 200, 10);
  const pixels = plan.strokes().flatMap(({ points }) => points.flat());
  expect(Math.min(...pixels)).toBeGreaterThanOrEqual(10);
  expect(Math.max(...pixels)).toBeLessThanOrEqual(190);
  expect(Math.max(...pixels) - Math.min(...pixels)).toBeGreaterThan(165);
  expect(plan.x([1, 0, 0])).toBeGreaterThan(plan.x([0, 0, 0]));
  expect(plan.y([0, 0, 1])).toBeLessThan(plan.y([0, 0, 0]));
  expect(new Set(plan.strokes().map(({ kind }) => kind))).toEqual(
    new Set(['floor', 'maglock', 'jump', 'teleporter']),
  );
});
