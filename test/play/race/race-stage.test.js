import { expect, test } from 'vitest';
import { LIVERIES, liveryOf } from '../../../src/play/liveries.ts';
import { RaceStage } from '../../../src/play/race/race-stage.ts';
import { Stage } from '../../../src/play/stage.ts';
import { createControls } from '../../../src/sim/controls.ts';
import { EVENT } from '../../../src/sim/events.ts';
import { entrantsOf } from '../../../src/sim/field/entrants.ts';
import { Field } from '../../../src/sim/field/field.ts';
import { COASTING } from '../../../src/sim/field/racer.ts';
import { Simulation } from '../../../src/sim/simulation.ts';
import { TICK } from '../../../src/sim/tick.ts';
import { Track } from '../../../src/track/track.ts';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';

const [IDLE, THRUST] = [createControls(), { ...createControls(), thrust: 1 }];
const straight = (middle) =>
  layoutOf(
    routeThrough(
      line([0, 0, 0], [0, 0, 180], 4).map((position, i) => ({ position, ...(i === 1 && middle) })),
    ),
  );

/** `until` flies and shows the field until a condition holds. */
function staged(count, middle) {
  const layout = straight(middle);
  const field = new Field(new Track(layout), layout, Array(count).fill('person').fill('expert', 0, -1), 1);
  const stage = new RaceStage();
  const until = (controls, holds, followed) => {
    do {
      expect(field.tick).toBeLessThan(5000);
      field.step(field.racers.map((_, i) => controls[i] ?? IDLE));
      stage.observe(field);
      stage.show(field, 1, TICK, followed);
    } while (!holds());
  };
  return { field, stage, until, racers: field.racers, sparks: () => stage.lists.at(-1).lines.count };
}

test('no two craft of any field share a livery, and a person is orange', () => {
  for (const person of [true, false])
    for (let rivals = 0; rivals < 8; rivals++) {
      const worn = entrantsOf({ rivals, skill: 'mixed', person }).map((entrant, index) =>
        liveryOf({ entrant, index }),
      );
      for (const key of ['name', 'colour', 'design'])
        expect(new Set(worn.map((each) => each[key])).size).toBe(rivals + 1);
      if (person) expect(worn.at(-1)).toBe(LIVERIES[0]);
    }
});

test('craft that touch strike sparks, and none fly before', () => {
  const { racers, until, sparks } = staged(3);
  until([IDLE, IDLE, THRUST], () => racers[2].touching || sparks() > 0);
  expect(racers[2].touching).toBe(true);
  expect(sparks()).toBeGreaterThan(10);
});

test('a rival strikes sparks from a wall', () => {
  const { racers, until, sparks } = staged(2);
  until([THRUST], () => racers[0].sim.speed > 15);
  until([{ ...THRUST, steer: -1 }], () => racers[0].events & EVENT.WALL_HIT);
  expect(sparks()).toBeGreaterThan(0);
});

test('a pad gives a flash that dies, and a longer flame for as long as it acts, in a time trial too', () => {
  const pads = [{ at: 0.1 }];
  const { racers, stage, until } = staged(1, { pads });
  const drawing = stage.drawingOf(racers[0]);
  until([THRUST], () => racers[0].events & EVENT.PAD);
  expect(drawing.flash).toBeGreaterThan(0.9);
  until([THRUST], () => drawing.flash === 0);
  expect(drawing.boost).toBeGreaterThan(0.5);
  until([THRUST], () => drawing.boost < 0.1);
  expect(racers[0].sim.craft.boosts).toBe(0);

  const layout = straight({ pads });
  const [sim, alone] = [new Simulation(new Track(layout), layout), new Stage()];
  while (!(sim.events & EVENT.PAD) && !sim.ended) sim.step(THRUST);
  alone.observe(sim);
  expect(alone.craft.flash).toBe(1);
});

test('a craft glows in the pit and not after it', () => {
  const { racers, stage, until } = staged(1, { recharge: true });
  const drawing = stage.drawingOf(racers[0]);
  until([THRUST], () => drawing.position[2] > 100);
  expect(drawing.recharge).toBeGreaterThan(0.9);
  until([THRUST], () => drawing.position[2] > 150);
  expect(drawing.recharge).toBeLessThan(0.1);
});

test('one that others pass through is translucent, unless it has finished and is followed', () => {
  const { field, racers, stage, until } = staged(2);
  const opacities = (followed) => {
    stage.show(field, 1, 0, followed);
    return stage.crafts.map(({ opacity }) => opacity < 1);
  };
  expect(opacities()).toEqual([false, false]);
  until([THRUST], () => !racers[0].racing);
  expect(opacities(racers[0])).toEqual([false, false]);
  racers[1].card.phasing = true;
  expect(opacities(racers[1])).toEqual([true, true]);
});

test('one that is out bursts, fades as it coasts and is gone, and a rewind brings it back', () => {
  const { field, racers, stage, until, sparks } = staged(2);
  const { crafts } = stage;
  until([THRUST], () => field.tick === 100);
  const before = field.snapshot();
  racers[0].sim.tally.countEnergy(-100);
  until([THRUST], () => racers[0].card.status === 'out');
  expect(sparks()).toBeGreaterThan(100);
  until([], () => field.tick >= racers[0].card.ticks + COASTING / 2);
  expect(crafts[0].opacity).toBeCloseTo(0.5);
  until([], () => !racers[0].moving);
  expect(crafts).toEqual([stage.drawingOf(racers[1])]);
  field.restore(before);
  stage.clear();
  stage.show(field, 1, 0);
  expect(crafts.map(({ opacity }) => opacity)).toEqual([1, 1]);
  expect(sparks()).toBe(0);
});
