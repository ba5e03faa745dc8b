import { expect, test } from 'vitest';
import { presentPlaceOf } from '../../../src/app/playtest/present-place.ts';
import { SweepRun } from '../../../src/app/playtest/sweep-run.ts';
import { changeRoute, changeZone, removeNodes } from '../../../src/edits/changes.ts';
import { createZone } from '../../../src/layout/create.ts';
import { localPool } from '../../playtest/support.js';
import { circuit } from '../../sim/courses.js';
import { circle } from '../../support/layouts.js';

const [swept, other] = [createZone({ muted: true }), createZone()];
const layout = { ...circuit(circle(40)), zones: [swept, other] };
const [route] = layout.routes;
const sweep = { zone: swept.id, setting: 'grip', from: 1, to: 2, steps: 2 };

test('a sweep offers its values for as long as its laps would be the same', async () => {
  const run = new SweepRun(sweep, layout);
  expect([run.standingIn(layout), run.offers(1, layout)]).toEqual(['flying', false]);
  await run.fly(localPool(), () => {});
  const alike = [
    layout,
    changeZone(layout, swept.id, { grip: 1.3, muted: false }),
    changeZone(layout, other.id, { name: 'Renamed' }),
    { ...layout, name: 'Renamed', play: { ...layout.play, speedClass: 'Zen' } },
  ];
  const changed = [
    changeZone(layout, swept.id, { drag: 2 }),
    changeZone(layout, other.id, { grip: 1.3 }),
    changeZone(layout, other.id, { muted: true }),
    { ...layout, zones: [other] },
    { ...layout, zones: [createZone(swept), other] },
    { ...layout, play: { ...layout.play, hyperspeed: true } },
    removeNodes(layout, [route.nodes[2].id]),
  ];
  const offered = (each) => [run.standingIn(each), run.offers(2, each)];
  expect(alike.map(offered)).toEqual(alike.map(() => ['flown', true]));
  expect(changed.map(offered)).toEqual(changed.map(() => ['outdated', false]));
});

test('a cancelled sweep offers not even the values that it flew', async () => {
  const run = new SweepRun({ ...sweep, steps: 50 }, layout);
  await run.fly(localPool(), () => run.cancel());
  const [flown] = run.points.keys();
  expect([flown >= 1, run.standingIn(layout), run.offers(flown, layout)]).toEqual([true, 'cancelled', false]);
});

test("a problem's place follows its node through later edits, and goes with it", () => {
  const [x, y, z] = route.nodes[5].position;
  const problem = { route: 0, node: 5, position: [x + 1, y, z], stretch: [{ route: 0, from: 4, to: 6 }] };
  const nodes = route.nodes.with(5, { ...route.nodes[5], position: [x, y + 3, z] });
  const edited = removeNodes(changeRoute(layout, route.id, { nodes }), [nodes[0].id, nodes[4].id]);
  const { place, position, covered } = presentPlaceOf(problem, layout, edited);
  expect([place.nodeIndex, position, covered.map(({ nodeIndex }) => nodeIndex)]).toEqual([
    3,
    [x + 1, y + 3, z],
    [3, 4],
  ]);
  expect(presentPlaceOf(problem, layout, removeNodes(layout, [nodes[5].id]))).toBeUndefined();
});
