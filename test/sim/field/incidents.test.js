import { expect, test } from 'vitest';
import { Autopilot } from '../../../src/sim/drivers/autopilot.ts';
import { Field } from '../../../src/sim/field/field.ts';
import { Incidents } from '../../../src/sim/field/incidents.ts';
import { TICK_RATE } from '../../../src/sim/tick.ts';
import { Track } from '../../../src/track/track.ts';
import { ovalWithPit, straight } from '../courses.js';
import { COAST, held, THRUST } from '../fly.js';

const SLOW = held({ thrust: 0.5 });
const BRAKING = held({ leftBrake: 1, rightBrake: 1 });

/** Craft 0 and 2 start on the left, and 1 on the right. `fly` takes their controls, or a function that gives them. */
function watched(layout, craft = 2) {
  const field = new Field(new Track(layout), layout, Array(craft).fill('person'), 3);
  const incidents = new Incidents();
  let changesOfLead = 0;
  function fly(seconds, controls) {
    for (let tick = 0; tick < seconds * TICK_RATE && !field.over; tick++) {
      const [leader] = field.order;
      field.step(Array.isArray(controls) ? controls : controls());
      incidents.observe(field);
      if (field.order[0] !== leader) changesOfLead++;
    }
    return changesOfLead;
  }
  const logged = (kind) => incidents.log().incidents.filter((incident) => incident.kind === kind);
  return { field, incidents, fly, logged };
}

test('a pass is logged once, at the time and place at which the order changed', () => {
  const { field, fly, logged } = watched(straight(800));
  fly(6, [THRUST, THRUST]);
  while (field.order[0].index === 0) fly(1 / TICK_RATE, [SLOW, THRUST]);
  const { tick } = field;
  const position = field.racers[1].sim.craft.position.toArray();
  expect(logged('pass')).toEqual([]);
  fly(5, [SLOW, THRUST]);
  const node = Math.floor(position[2] / 200);
  expect(logged('pass')).toMatchObject([{ craft: [1, 0], tick, position, route: 0, node, lap: 1 }]);
  expect(logged('pass')[0].distance).toBeCloseTo(position[2], 1);
});

test('two abreast make no passes, however often the lead changes', () => {
  const { field, fly, logged } = watched(straight(2000));
  const changes = fly(40, () =>
    field.racers.map((racer) => (racer === field.order[0] ? held({ thrust: 0.8 }) : THRUST)),
  );
  expect(changes).toBeGreaterThan(10);
  expect(logged('pass').length).toBeLessThanOrEqual(1);
});

test('a pass just before the finish counts', () => {
  const { field, fly, logged } = watched(straight(200));
  fly(30, () => [field.racers[0].card.distance < 180 ? THRUST : BRAKING, THRUST]);
  const [pass] = logged('pass');
  expect(pass.craft).toEqual([1, 0]);
  expect(field.racers[1].card.ticks - pass.tick).toBeLessThan(TICK_RATE);
});

test('a craft that is out is logged once, and passing it is no overtake', () => {
  const { field, fly, logged } = watched(straight(800));
  fly(5, [THRUST, THRUST]);
  field.racers[0].sim.tally.countEnergy(-100);
  expect(fly(5, [THRUST, THRUST])).toBe(1);
  expect([logged('out'), logged('pass')]).toMatchObject([[{ craft: [0], tick: 5 * TICK_RATE + 1 }], []]);
});

test('nor is passing one that has left the track, or has just been put back on it', () => {
  const { field, fly, logged } = watched(straight(800, { leftWall: false, allowOob: true }));
  const [leader] = field.racers;
  fly(5, [THRUST, held({ thrust: 0.8 })]);
  expect(fly(10, () => [leader.card.respawns ? THRUST : held({ thrust: 1, steer: -0.5 }), THRUST])).toBe(1);
  expect([leader.card.respawns, logged('pass')]).toEqual([1, []]);
});

test.each([
  [true, 0],
  [false, 1],
])('passing a craft on a lane whose recharge is %s makes %i passes', (recharge, passes) => {
  const oval = ovalWithPit();
  const [lap, lane] = oval.routes;
  const nodes = lane.nodes.map((node, i) => ({ ...node, recharge: recharge && i === 2 }));
  const { field, fly, logged } = watched({ ...oval, routes: [lap, { ...lane, nodes }] });
  const [leader, second] = field.racers.map(({ sim }) => sim);
  const pilots = [new Autopilot(leader, lane.id), new Autopilot(second)];
  const inLane = () => leader.place.span.route === lane.id && leader.place.span.index > 0;
  fly(1, () => [pilots[0].drive(), COAST]);
  expect(fly(32, () => [inLane() ? BRAKING : pilots[0].drive(), pilots[1].drive()])).toBe(1);
  expect(logged('pass')).toHaveLength(passes);
});

test('a shunt is one contact, though it is felt by two and lasts, and another comes after they have parted', () => {
  const { field, fly, logged } = watched(straight(2000), 3);
  fly(10, [SLOW, COAST, THRUST]);
  expect(field.tick - field.racers[0].card.touchedAt).toBeLessThan(TICK_RATE);
  expect(logged('contact')).toMatchObject([{ craft: [2, 0] }]);
  fly(2, [THRUST, COAST, SLOW]);
  fly(10, [SLOW, COAST, THRUST]);
  expect(logged('contact')).toHaveLength(2);
});

test('a rewind forgets what came after it, and the same flight then logs it once', () => {
  const { field, incidents, fly } = watched(straight(800));
  fly(5, [THRUST, THRUST]);
  const [snapshot, before] = [field.snapshot(), incidents.log()];
  const flyOn = () => {
    fly(5, [SLOW, THRUST]);
    field.racers[0].sim.tally.countEnergy(-100);
    fly(1, [SLOW, THRUST]);
    return incidents.log();
  };
  const after = flyOn();
  expect(after.incidents.map(({ kind }) => kind)).toEqual(['pass', 'out']);
  field.restore(snapshot);
  incidents.cutTo(field.tick);
  expect(incidents.log()).toEqual(before);
  expect(flyOn()).toEqual(after);
});
