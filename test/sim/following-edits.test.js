// Changes under a craft in flight.
import { expect, test } from 'vitest';
import { InputError } from '../../src/layout/input-error.ts';
import { Autopilot } from '../../src/sim/drivers/autopilot.ts';
import { layoutOf, routeThrough } from '../support/layouts.js';
import { brokenCircuits, ovalWithPit, straight } from './courses.js';
import { everywhere, fly, launch, playing, race, withZones } from './fly.js';

const withNodes = (layout, change) => ({
  ...layout,
  routes: layout.routes.with(0, { ...layout.routes[0], nodes: change(layout.routes[0].nodes) }),
});
const moved = (by) => (node) => ({ ...node, position: node.position.map((value, axis) => value + by[axis]) });

/** The autopilot, five seconds into the oval, on the span that leaves node 4. */
function underWay() {
  const sim = launch(ovalWithPit());
  const autopilot = new Autopilot(sim);
  const drive = (seconds) => fly(sim, seconds, () => autopilot.drive());
  drive(5.5);
  expect(sim.place.span.index).toBe(4);
  return { sim, drive, layout: sim.track.layout };
}

test('class, mode and zones act at once', () => {
  const sim = launch(straight(4000));
  const speedWith = (layout) => {
    sim.retune(layout);
    return Math.round(fly(sim, 12).at(-1).speed);
  };
  const { layout } = sim.track;
  const changes = [
    layout,
    playing(layout, { speedClass: 'Zen', physics: '2280' }),
    withZones(layout, everywhere({ drag: 0.5 })),
  ];
  expect(changes.map(speedWith)).toEqual([28, 33, 42]);
  expect(sim.zone.drag).toBe(0.5);
});

test('an edit elsewhere leaves the craft as it is', () => {
  const { sim, layout } = underWay();
  const [before, relocations] = [sim.craft.position.clone(), sim.relocations];
  sim.track.update(withNodes(layout, (nodes) => nodes.with(13, moved([30, 0, 0])(nodes[13]))));
  sim.followEdits();
  expect([sim.craft.position, sim.relocations]).toEqual([before, relocations]);
});

test.each([
  ['raised', (layout) => withNodes(layout, (nodes) => nodes.with(4, moved([0, 4, 0])(nodes[4])))],
  ['lowered', (layout) => withNodes(layout, (nodes) => nodes.with(4, moved([0, -4, 0])(nodes[4])))],
  ['moved aside', (layout) => withNodes(layout, (nodes) => nodes.with(4, moved([-9, 0, 0])(nodes[4])))],
  ['moved far away', (layout) => withNodes(layout, (nodes) => nodes.map(moved([900, 50, -700])))],
  ['deleted', (layout) => withNodes(layout, (nodes) => nodes.toSpliced(4, 1))],
  ['cut finer', (layout) => ({ ...layout, sectionLength: 0.5 })],
  ['replaced by another layout', () => ovalWithPit(12)],
])('when the floor under it is %s, the craft flies on and ends its lap', (_, edit) => {
  const { sim, drive, layout } = underWay();
  sim.track.update(edit(layout));
  drive(22);
  expect(sim.tally.respawns).toBe(0);
  expect(sim.lapTimes).toEqual([expect.closeTo(25, -0.7)]);
});

test('a track that vanishes and comes back is survived', () => {
  const { sim, drive, layout } = underWay();
  sim.track.update(layoutOf());
  drive(0.2);
  sim.track.update(layout);
  drive(30);
  expect(sim.lapTimes).toHaveLength(1);
});

test.each(Object.entries(brokenCircuits()))(
  'a race on a circuit with %s ends, and is finite',
  (name, layout) => {
    const result = race(layout);
    expect([result.topSpeed, result.progress, result.airTime].every(Number.isFinite)).toBe(true);
    expect(result.finished).toBe(!['edges swapped', 'a vertical straight', 'nearly all gaps'].includes(name));
  },
);

test.each([
  [[]],
  [[[0, 0, 0]]],
  [
    [
      [1, 1, 1],
      [1, 1, 1],
    ],
  ],
  [[{ position: [0, 0, 0], jump: true }, [0, 0, 9]]],
])('a layout with no floor is refused (%#)', (points) =>
  expect(() => launch(layoutOf(routeThrough(points)))).toThrow(InputError),
);
