import { expect, test } from 'vitest';
import { addJumpZone, changeJumpZone } from '../../../src/edits/changes.ts';
import { check, fitJumpZone, playtest, sweep } from '../../../src/index.ts';
import { isGood, withSetting } from '../../../src/playtest/sweep.ts';
import { layoutOf } from '../../support/layouts.js';
import { jumpCircuit } from '../support.js';
import { fitJump, INTO_A_HAIRPIN, levelRun, openCase, THREE_PADS, withPads } from './support.js';

function fitEngines(layout, index = 0) {
  const lips = layout.routes.flatMap(({ nodes }) => nodes.filter(({ jump }) => jump));
  return fitJumpZone(layout, lips[index].id);
}

const kindsIn = async (layout) => (await check(layout)).problems.map(({ kind }) => kind);

test('slow classes get the least engine that gives them room, and the fast ones fly as before', async () => {
  const plain = jumpCircuit({ gap: 23 });
  const { layout, zone, tight } = await fitEngines(plain);
  expect([layout.jumpZones, layout.zones, tight, zone.push]).toEqual([
    [zone],
    [],
    undefined,
    [0, 0, 0, 0, 0],
  ]);
  expect(zone.engine[0]).toBeGreaterThan(zone.engine[1]);
  expect(zone.engine[1]).toBeGreaterThan(1);
  expect(zone.engine.slice(3)).toEqual([1, 1]);
  const [before, after] = await Promise.all([plain, layout].map((each) => playtest(each)));
  expect(after.classes.slice(3)).toEqual(before.classes.slice(3));
  for (const { levelMargin } of after.jumps[0].attempts.slice(0, 2)) {
    expect(levelMargin).toBeGreaterThanOrEqual(3);
    expect(levelMargin).toBeLessThan(3.7);
  }
  expect(await kindsIn(layout)).toEqual([]);
});

test('a class that overshoots gets less engine', async () => {
  const { layout, zone } = await fitEngines(jumpCircuit(INTO_A_HAIRPIN));
  expect(zone.engine[0]).toBe(1);
  expect(zone.engine[4]).toBeLessThan(1);
  expect(await kindsIn(layout)).toEqual([]);
});

test('each jump has its own zone, which a second fit lays afresh in its place', async () => {
  const first = await fitEngines(layoutOf(levelRun([21, 4], 50, [23, 4])), 0);
  const second = await fitEngines(first.layout, 1);
  expect(second.layout.jumpZones.map(({ name }) => name)).toEqual(['Jump assist', 'Jump assist 2']);
  const spoiled = changeJumpZone(second.layout, first.zone.id, { engine: [9, 1, 1, 1, 1], muted: true });
  expect((await fitEngines(spoiled, 0)).layout.jumpZones).toEqual(second.layout.jumpZones);
});

test('an earlier zone goes once the jump needs none', async () => {
  const easy = jumpCircuit({ gap: 10 });
  expect((await fitEngines(easy)).layout).toBe(easy);
  const old = { name: 'Jump assist', position: [0, 0, 145], scale: [12, 12, 30], engine: [2, 1, 1, 1, 1] };
  expect(await fitEngines(addJumpZone(easy, old).layout)).toMatchObject({
    outcome: 'needless',
    layout: { jumpZones: [] },
  });
});

test('it says why it cannot help', async () => {
  expect((await fitEngines(jumpCircuit({ gap: 12, drop: -4 }))).reason).toMatch(
    /^at best, with engine ×6 for Toxic.* the flight is short for Toxic/,
  );
  expect((await fitEngines(await openCase('bridge-in-jump.json'))).reason).toMatch(/move that track first$/);
});

test.each([
  ['a jump zone', fitEngines],
  ['gravity', fitJump],
])('a fit of %s makes a jump work with its pads missed', async (_, fitting) => {
  const padded = withPads(jumpCircuit({ gap: 21 }), 3, THREE_PADS);
  const { jumps } = await playtest((await fitting(padded)).layout, { classes: ['Toxic'] });
  expect(jumps[0].attempts[0].withoutPads.levelMargin).toBeGreaterThanOrEqual(3);
});

test.each([
  ['engine', 1, 2],
  ['push', 0, 50],
])("a sweep varies a jump zone's %s, and a value can be set for one class", async (setting, from, to) => {
  const { layout, zone } = addJumpZone(jumpCircuit({ gap: 22 }), {
    position: [0, 0, 150],
    scale: [12, 20, 44],
  });
  const range = { zone: zone.id, setting, from, to, steps: 2 };
  expect((await sweep(layout, range, { classes: ['Toxic'] })).map(isGood)).toEqual([false, true]);
  expect(withSetting(layout, range, to, 'Apex').jumpZones[0][setting]).toEqual([from, to, from, from, from]);
  await expect(sweep(layout, { ...range, setting: 'gravity' })).rejects.toThrow('has no zone with the id');
});
