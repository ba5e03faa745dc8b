import { expect, test } from 'vitest';
import { Sparks } from '../../../src/gpu/craft/sparks.ts';
import { Trail } from '../../../src/gpu/craft/trail.ts';
import { DrawList } from '../../../src/gpu/draw-list.ts';
import { recordOf } from '../../../src/gpu/records.ts';

const LINE = recordOf('Line', ['end']);

function linesOf(trail) {
  const list = new DrawList('glow');
  trail.addTo(list);
  return list.lines;
}

function trailLength(rate) {
  const trail = new Trail();
  for (let frame = 1; frame <= 2 * rate; frame++) trail.advance(1 / rate, [0, 0, (30 * frame) / rate], 1);
  const { floats, count } = linesOf(trail);
  return 60 - floats[(count - 1) * LINE.words + LINE.end + 2];
}

test.each([20, 30, 144, 240])('a trail is about as long at %i frames a second as at 60', (rate) => {
  expect(Math.abs(trailLength(rate) / trailLength(60) - 1)).toBeLessThan(0.1);
});

test('a cleared trail draws no streak to where the craft was', () => {
  const trail = new Trail();
  for (let z = 0; z < 9; z++) trail.advance(1 / 60, [0, 0, z], 1);
  trail.clear();
  trail.advance(1 / 60, [0, 0, 500], 1);
  expect(linesOf(trail).count).toBe(0);
});

test('sparks are bounded in number, die out, and then leave their list alone', () => {
  const sparks = new Sparks();
  sparks.emit([0, 0, 0], [0, 0, 30], 1000);
  sparks.advance(0.01);
  expect(sparks.list.lines.count).toBe(96);
  sparks.advance(1);
  const { version } = sparks.list;
  sparks.advance(0.01);
  expect([sparks.list.lines.count, sparks.list.version]).toEqual([0, version]);
});

test('new sparks are all drawn, wherever in their ring the last ones died', () => {
  const sparks = new Sparks(8);
  for (const count of [5, 7, 3]) {
    sparks.emit([0, 0, 0], [0, 0, 30], count);
    sparks.advance(0.19);
    expect(sparks.list.lines.count).toBe(count);
    sparks.advance(0.22);
  }
});
