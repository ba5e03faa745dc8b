import { expect, test } from 'vitest';
import { describeStretches, governedStretches } from '../../src/editor/zone-stretches.ts';
import { checkLimits } from '../../src/layout/check-limits.ts';
import { createLayout, createZone } from '../../src/layout/create.ts';
import { Track } from '../../src/track/track.ts';
import { circuit, straight } from '../sim/courses.js';
import { circle } from '../support/layouts.js';

const ring = circuit(circle(60));
const around = (layout, node, size) => ({
  position: layout.routes[0].nodes[node].position,
  scale: [size, size, size],
});

test.each([
  ['all of route 0', ring, around(ring, 0, 500)],
  ['route 0, nodes 11–1', ring, around(ring, 0, 20)],
  ['route 0, nodes 10–0', ring, around(ring, 11, 20)],
  ['route 0, nodes 2–4', ring, around(ring, 3, 20)],
  ['route 0, nodes 0–4', straight(), { scale: [9, 9, 999] }],
])('a zone governs "%s"', (words, layout, box) => {
  const zone = createZone(box);
  const stretches = governedStretches(new Track({ ...layout, zones: [zone] })).get(zone.id);
  expect(describeStretches(layout, stretches)).toBe(words);
});

test.each([
  [['Zone 1', 'Zone 2'], /^the zone "Zone 2": gravity/],
  [['Zone 1', 'Zone 1'], /^the zone "Zone 1" at index 1: gravity/],
  [['Ice', 'Moon'], /^zone 1: gravity/],
])("an error does not call a zone by another's name, among %j", ([first, second], message) => {
  const zones = [createZone({ name: first }), createZone({ name: second, gravity: 1e9 })];
  expect(() => checkLimits(createLayout({ zones }))).toThrow(message);
});
