import { expect, test } from 'vitest';
import { changeNodes, changeZone, createZone, insertNode } from '../../../src/index.ts';
import { jumpProblems } from '../../../src/playtest/jumps/jump-problems.ts';
import { jumpsOf } from '../../../src/playtest/jumps/jumps.ts';
import { ovalWithPit } from '../../sim/courses.js';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';
import { jumpCircuit } from '../support.js';
import { fitJump, fly, INTO_A_HAIRPIN, levelRun, openCase } from './support.js';

async function expectRoomToSpare(layout) {
  const laps = await fly(layout);
  expect(jumpProblems(laps)).toEqual([]);
  expect(laps.classes.filter(({ finished }) => !finished)).toEqual([]);
  const margins = jumpsOf(laps).flatMap(({ attempts }) => attempts.map(({ levelMargin }) => levelMargin));
  expect(Math.min(...margins)).toBeGreaterThan(2.9);
  return Math.min(...margins);
}

test.each([
  ['is short', { gap: 26 }],
  ['needs a pull-up', { gap: 19 }],
])('lightens a jump that %s until it has room to spare, and no further', async (_, settings) => {
  const { layout, zone, tight } = await fitJump(jumpCircuit(settings));
  expect([layout.zones, tight]).toEqual([[zone], undefined]);
  expect(await expectRoomToSpare(layout)).toBeLessThan(3.6);
});

test('weighs down a jump that is long, so that a little less gravity would do as well', async () => {
  const { layout, zone } = await fitJump(jumpCircuit(INTO_A_HAIRPIN));
  await expectRoomToSpare(layout);
  const lighter = (share) => changeZone(layout, zone.id, { gravity: share * zone.gravity });
  await expectRoomToSpare(lighter(0.92));
  expect(jumpProblems(await fly(lighter(0.85)))).toMatchObject([{ kind: 'jump-long' }]);
});

test('two-jumps.json: both fits have room, and the second outlasts a change to the first', async () => {
  const first = await fitJump(await openCase('two-jumps.json'), 0);
  const second = await fitJump(first.layout, 1);
  await expectRoomToSpare(second.layout);
  // This landing bends at once, so the gravity that carries Toxic would throw Zen off it.
  expect(second.layout.zones).toEqual([first.zone, second.zone, second.landingZone]);
  const laps = await fly(changeZone(second.layout, first.zone.id, { gravity: 0.4 }));
  expect(jumpProblems(laps)).toMatchObject([{ kind: 'jump-short', severity: 'warning', node: 6 }]);
}, 60_000);

test('fitting again leaves the other zones their numbers', async () => {
  const { layout } = await fitJump(jumpCircuit({ gap: 26 }));
  const zones = [...layout.zones, createZone({ name: 'Later', position: [0, 500, 0] })];
  const again = await fitJump({ ...layout, zones });
  expect(again.layout.zones.map(({ name }) => name)).toEqual(['Jump gravity', 'Later']);
});

test('fitting again replaces both of its zones, and keeps their names and grip', async () => {
  const { layout, zone } = await fitJump(jumpCircuit({ gap: 30, drop: 15, runway: 5, bend: 10 }));
  const again = await fitJump(changeZone(layout, zone.id, { grip: 1.1 }));
  expect(again.layout.zones).toMatchObject([
    { name: 'Jump gravity', grip: 1.1 },
    { name: 'Jump gravity, landing' },
  ]);
}, 60_000);

test('gives a tight fit where there is no other, and says so', async () => {
  // The deck is in the way of any flight that is high enough to have room.
  const deck = routeThrough(line([0, -1, 118], [0, -1, 130]));
  const { outcome, layout, tight } = await fitJump(layoutOf(levelRun([22, 4]), deck));
  expect(outcome).toBe('fitted');
  expect(tight).toBe('Toxic must pull up');
  expect((await fly(layout)).classes.filter(({ finished }) => !finished)).toEqual([]);
});

test('does not take the zone of the jump before for its own', async () => {
  const layout = layoutOf(levelRun([10, 4], 60, [24, 4]));
  const wide = createZone({
    name: 'Jump gravity',
    position: [0, 0, 160],
    scale: [40, 40, 120],
    gravity: 0.95,
  });
  const { zone, ...fitted } = await fitJump({ ...layout, zones: [wide] }, 1);
  expect(fitted.layout.zones).toEqual([wide, zone]);
  expect(zone.name).toBe('Jump gravity 2');
});

test('says why not, when its zone would spoil another jump', async () => {
  // The track comes back by a teleporter, and jumps just beside the first gap before a jump that Zen only just makes.
  const out = levelRun([26, 4]).nodes;
  const back = levelRun([8, 2], 18, [12, 0]).nodes.map((node) => {
    const [x, y, z] = node.position;
    return { ...node, position: [x + 5.5, y, z] };
  });
  const route = {
    ...routeThrough([]),
    nodes: [...out.with(-1, { ...out.at(-1), teleporter: true }), ...back],
  };
  const { outcome, reason } = await fitJump(layoutOf(route));
  expect(outcome).toBe('impossible');
  expect(reason).toMatch(/every class lands it, but Zen falls .* short .* at the jump at route 0, node 10$/);
});

test('fits a jump on a pit lane, and leaves the lap alone', async () => {
  const oval = ovalWithPit();
  const lip = oval.routes[1].nodes[1].id;
  const { layout } = await fitJump(changeNodes(insertNode(oval, lip, 0.3).layout, [lip], { jump: true }));
  const laps = await fly(layout);
  expect(jumpProblems(laps)).toEqual([]);
  expect([...laps.classes, ...laps.detours[0].classes].filter(({ finished }) => !finished)).toEqual([]);
});

test('fits jumps in a row as one, from either', async () => {
  const layout = layoutOf(levelRun([13, 2], 0, [13, 2]));
  await expectRoomToSpare((await fitJump(layout, 1)).layout);
});

test('names the track that is in the way', async () => {
  expect((await fitJump(await openCase('bridge-in-jump.json'))).reason).toMatch(/hits route 1 in the air/);
});

test('says that none exists for a landing above the flight', async () => {
  const { outcome, reason } = await fitJump(jumpCircuit({ drop: -8 }));
  expect(outcome).toBe('impossible');
  expect(reason).toBe('at gravity 0 the flight is short for Toxic, Apex, Halberd, Spectre and Zen');
});

test('carries on the zone round it, and takes its own away when it is no longer needed', async () => {
  const outer = createZone({ scale: [999, 999, 999], grip: 1.2 });
  const { layout, zone } = await fitJump({ ...jumpCircuit({ gap: 24 }), zones: [outer] });
  expect(layout.zones).toEqual([outer, zone]);
  expect(zone.grip).toBe(1.2);
  const again = await fitJump({ ...jumpCircuit({ gap: 16 }), zones: layout.zones });
  expect(again).toMatchObject({ outcome: 'needless', layout: { zones: [outer] } });
});

test('names a smaller zone that would overrule it', async () => {
  const zones = [createZone({ name: 'Tiny', position: [0, -2, 162], scale: [6, 6, 6] })];
  expect((await fitJump({ ...jumpCircuit({ gap: 24 }), zones })).reason).toContain('"Tiny"');
});
