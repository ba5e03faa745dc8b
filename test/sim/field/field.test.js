import { describe, expect, test } from 'vitest';
import { createJumpZone } from '../../../src/layout/create.ts';
import { entrantsOf, USUAL_RACE } from '../../../src/sim/field/entrants.ts';
import { Field } from '../../../src/sim/field/field.ts';
import { RacePlayback } from '../../../src/sim/field/race-replay.ts';
import { placeAtDistance } from '../../../src/sim/race/respawn.ts';
import { TICK_RATE } from '../../../src/sim/tick.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, shapeOfWidth } from '../../support/layouts.js';
import { circuit, jump, ovalWithPit, straight } from '../courses.js';
import { COAST, everywhere, fly, held, launch, playing, THRUST, withZones } from '../fly.js';
import { deepestOverlap, finish, raceOn } from './races.js';

/** People at given starts, each with `distance` in place of a place. */
function posed(layout, starts) {
  const field = new Field(
    new Track(layout),
    layout,
    starts.map(() => 'person'),
    1,
  );
  for (const [i, start] of starts.entries())
    field.racers[i].sim.start({ place: placeAtDistance(field.track.lap, start.distance), ...start });
  return field;
}

/** Returns the deepest overlap. */
function run(field, seconds, controls, observe) {
  let deepest = 0;
  for (let tick = 0; tick < seconds * TICK_RATE; tick++) {
    field.step(controls);
    deepest = Math.max(deepest, deepestOverlap(field));
    observe?.();
  }
  return deepest;
}

const stepFor = (race, seconds, controls) => {
  for (let tick = 0; tick < seconds * TICK_RATE; tick++) race.step(controls);
};

function replayed(track, replay) {
  const playback = new RacePlayback(track, JSON.parse(JSON.stringify(replay)));
  while (!playback.done) playback.step();
  return playback.field;
}

describe('contacts', () => {
  const noDrag = withZones(straight(), everywhere({ drag: 0 }));

  test('a shunt shares the momentum, parts the two, and costs both alike by its hardness', () => {
    const costs = [6, 12].map((speed) => {
      const field = posed(noDrag, [{ distance: 53 }, { distance: 50, speed }]);
      Object.assign(field.racers[1].sim.craft, { thrust: 0, throttle: 0 });
      expect(run(field, 0.5, [COAST, COAST])).toBeLessThan(0.01);
      const [ahead, behind] = field.racers.map(({ sim }) => sim.craft.velocity.z);
      expect(ahead + behind).toBeCloseTo(speed, 3);
      expect(ahead - behind).toBeCloseTo(0.3 * speed, 3);
      const [first, second] = field.placings();
      expect([first.contacts, second.contacts, first.energy]).toEqual([1, 1, second.energy]);
      return 100 - first.energy;
    });
    expect(costs[1] / costs[0]).toBeCloseTo(2, 0);
  });

  test.each([30, 100, 400, 1000])('no craft passes through another, head on at %d', (speed) => {
    const starts = [
      { distance: 80, speed, heading: 180 },
      { distance: 50, speed },
    ];
    const field = posed(straight(), starts);
    const [far, near] = field.racers.map(({ sim }) => sim.craft.position);
    run(field, 1, [COAST, COAST], () =>
      expect(field.racers.some(({ solid }) => !solid) || far.z > near.z).toBe(true),
    );
    expect(field.racers[0].card.contacts).toBeGreaterThan(0);
  });

  test('a craft that is pinned to a wall stays inside it, and is not entered', () => {
    const field = posed(straight(), [
      { distance: 50, offset: 2 },
      { distance: 50, offset: -1.5, heading: 90, speed: 25 },
    ]);
    const pinned = field.racers[0].sim.craft.position;
    expect(run(field, 1, [COAST, THRUST], () => expect(pinned.x).toBeLessThan(1.81))).toBeLessThan(0.03);
    expect(field.racers[0].card.contacts).toBeGreaterThan(0);
  });

  test('a queue passes a shove along, and pushing costs next to nothing', () => {
    const starts = [54.2, 53.15, 52.1, 51.05, 50].map((distance) => ({ distance }));
    const field = posed(straight(400, { shape: shapeOfWidth(0.5) }), starts);
    expect(run(field, 3, [COAST, COAST, COAST, COAST, THRUST])).toBeLessThan(0.05);
    expect(field.racers[0].sim.speed).toBeGreaterThan(3);
    expect(field.racers[2].card.energy).toBeGreaterThan(99);
  });

  test.each([[[0, 1, 2, 3]], [[3, 2, 1, 0]], [[2, 0, 3, 1]]])(
    'a shove reaches the front of a queue within its tick, in the grid order %j',
    (places) => {
      const starts = places.map((place) => ({ distance: 50 + 1.03 * place, speed: place === 0 ? 30 : 0 }));
      const field = posed(noDrag, starts);
      field.step(starts.map(() => COAST));
      expect(field.racers.map(({ touching }) => touching)).toEqual([true, true, true, true]);
      expect(deepestOverlap(field)).toBeLessThan(0.01);
    },
  );

  test('craft that pass close, or one over the other, fly as they would alone', () => {
    const starts = [
      { distance: 60, offset: -0.25 },
      { distance: 50, offset: 0.25, speed: 25 },
    ];
    const field = posed(straight(), starts);
    run(field, 1, [COAST, THRUST]);
    const alone = launch(straight(), starts[1]);
    fly(alone, 1);
    expect(field.racers[1].sim.hash()).toBe(alone.hash());
    expect(field.order[0]).toBe(field.racers[1]);
  });

  test('a craft that is put back in the way of others is passed through, until it is going and clear', () => {
    const race = raceOn(jump(60, 0), { rivals: 3 });
    const phased = new Set();
    const placings = finish(race, (field) => {
      for (const racer of field.racers) if (racer.racing && !racer.solid) phased.add(racer);
      expect(deepestOverlap(field)).toBeLessThan(0.1);
    });
    expect(phased.size).toBe(4);
    expect(placings.map(({ finished, respawns }) => [finished, respawns])).toEqual(Array(4).fill([true, 1]));
    expect(race.field.racers.some(({ card }) => card.phasing)).toBe(false);
  });
});

describe('a race', () => {
  const ring = circuit(circle(40));

  test('has its best at the back of the grid, and a person behind them', () => {
    expect(
      entrantsOf(USUAL_RACE)
        .map((skill) => skill[0])
        .join(''),
    ).toBe('nnnrreee');
    expect(entrantsOf({ ...USUAL_RACE, rivals: 3, person: true })).toEqual([
      'novice',
      'regular',
      'expert',
      'person',
    ]);
    expect(entrantsOf({ ...USUAL_RACE, rivals: 0, skill: 'expert' })).toEqual(['expert']);
  });

  test('is its laps from the line, and the run to it from the grid', () => {
    const race = raceOn(ring, { rivals: 2, laps: 2 });
    const placings = finish(race);
    expect(placings.map(({ place }) => place)).toEqual([1, 2, 3]);
    expect(placings.map(({ time }) => time)).toEqual(placings.map(({ time }) => time).sort((a, b) => a - b));
    for (const { slot, time, bestLap } of placings) {
      const { lapTimes } = race.field.racers[slot - 1].sim;
      expect(bestLap).toBe(Math.min(...lapTimes.slice(0, 2)));
      expect(time - lapTimes[0] - lapTimes[1]).toBeGreaterThan(0.8);
      expect(time - lapTimes[0] - lapTimes[1]).toBeLessThan(2.5);
    }
    stepFor(race, 12);
    expect(race.field.placings()).toEqual(placings);
  });

  test('on an open layout is one run to its end, whatever laps are asked for', () => {
    const placings = finish(raceOn(straight(300), { laps: 5 }));
    expect(placings.map(({ finished, time, bestLap }) => finished && time === bestLap)).toEqual(
      Array(8).fill(true),
    );
  });

  test('ends for a craft with no energy, which coasts to a stop and comes last', () => {
    const race = raceOn(ring, { rivals: 2, laps: 1 });
    stepFor(race, 3);
    const [leader] = race.field.order;
    leader.sim.tally.countEnergy(-100);
    const placings = finish(race);
    expect(placings[2]).toMatchObject({ slot: leader.index + 1, status: 'out', time: null, energy: 0 });
    expect([leader.moving, leader.solid]).toEqual([false, false]);
  });

  test('waits for a person who stands still, and the rivals go round them', () => {
    const race = raceOn(ring, { person: true });
    stepFor(race, 45, COAST);
    expect(race.done).toBe(false);
    expect(race.field.placings().map(({ status }) => status)).toEqual([
      ...Array(7).fill('finished'),
      'racing',
    ]);
    expect(race.person.card.contacts).toBeLessThan(4);
  });

  test('puts back a rival who gets nowhere, and at last retires them', () => {
    const wall = createJumpZone({ position: [0, 0, 200], push: Array(5).fill(-400) });
    const [placing] = finish(raceOn({ ...straight(), jumpZones: [wall] }, { rivals: 0 }));
    expect(placing).toMatchObject({ status: 'stuck', finished: false, respawns: 3 });
  });

  test('repeats from its seed, and differs with another', () => {
    const hashOf = (seed) => {
      const race = raceOn(ring, { seed, laps: 1 });
      finish(race);
      return race.field.hash();
    };
    expect(hashOf(4)).toBe(hashOf(4));
    expect(hashOf(4)).not.toBe(hashOf(5));
  });

  test('replays to its hash and its results, through rewinds and retunings', () => {
    const race = raceOn(ring, { person: true, laps: 1 });
    const { field } = race;
    stepFor(race, 2, THRUST);
    const [snapshot, hash] = [field.snapshot(), field.hash()];
    field.retune(playing(ring, { speedClass: 'Toxic' }));
    stepFor(race, 3, held({ thrust: 1, steer: 1 }));
    race.rewind(snapshot);
    expect(field.hash()).toBe(hash);
    stepFor(race, 1, THRUST);
    field.retune(playing(ring, { speedClass: 'Zen', physics: '2280' }));
    const placings = finish(race);
    expect(placings.some(({ contacts }) => contacts > 0)).toBe(true);
    const replay = race.replay();
    const again = replayed(field.track, replay);
    expect([again.hash(), again.placings()]).toEqual([replay.hash, placings]);
  });
});

describe('rivals', () => {
  test('pass a slower craft without hitting it', () => {
    const contacts = [1, 2, 3, 4, 5, 6].map((seed) => {
      const race = raceOn(straight(600, { shape: shapeOfWidth(5) }), {
        rivals: 1,
        skill: 'regular',
        person: true,
        seed,
      });
      race.person.sim.start({ place: placeAtDistance(race.field.track.lap, 120), offset: (seed - 3.5) / 3 });
      stepFor(race, 20, held({ thrust: 0.3 }));
      expect(race.field.order[1]).toBe(race.person);
      return race.person.card.contacts;
    });
    expect(contacts).toEqual([0, 0, 0, 0, 0, 0]);
  });

  test('drop in behind it where there is no room', () => {
    const race = raceOn(straight(600, { shape: shapeOfWidth(0.7) }), {
      rivals: 1,
      skill: 'expert',
      person: true,
    });
    race.person.sim.start({ place: placeAtDistance(race.field.track.lap, 80) });
    stepFor(race, 15, held({ thrust: 0.3 }));
    expect(race.field.order[0]).toBe(race.person);
    expect(race.person.card.distance - race.field.racers[0].card.distance).toBeLessThan(4);
    expect(race.person.card.energy).toBeGreaterThan(99);
  });

  describe('with a pit lane', () => {
    const lane = ovalWithPit();
    const [lap, pit] = lane.routes;
    const recharging = {
      ...lane,
      routes: [lap, { ...pit, nodes: pit.nodes.map((node) => ({ ...node, recharge: true })) }],
    };
    const withEnergy = (layout, energy) => {
      const race = raceOn(layout, { rivals: 0, skill: 'regular', laps: 2 });
      stepFor(race, 10);
      race.field.racers[0].sim.tally.countEnergy(energy - 100);
      let inLane = 0;
      const [placing] = finish(race, ({ racers: [{ sim }] }) => {
        if (sim.place.span.route === pit.id) inLane++;
      });
      return { ...placing, inLane };
    };

    test('stay out of it with energy to spare, or if it restores none', () => {
      expect(withEnergy(recharging, 100)).toMatchObject({ finished: true, pitStops: 0, inLane: 0 });
      expect(withEnergy(lane, 10)).toMatchObject({ finished: true, pitStops: 0, inLane: 0 });
    });

    test('take it once when low, and return to the lap', () => {
      const placing = withEnergy(recharging, 10);
      expect(placing).toMatchObject({ finished: true, pitStops: 1, respawns: 0 });
      expect(placing.energy).toBeGreaterThan(70);
    });
  });
});
