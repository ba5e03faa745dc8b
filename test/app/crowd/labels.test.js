import { expect, test } from 'vitest';
import { LabelRoom } from '../../../src/app/crowd/layers/label-room.ts';
import { cornerLabelsOf, shortcutLabelsOf } from '../../../src/app/crowd/layers/labels.ts';
import { COLOURS } from '../../../src/app/editing/colours.ts';
import { TONES } from '../../../src/app/playtest/look.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, layoutOf, routeThrough } from '../../support/layouts.js';

const DETOUR = {
  route: 2,
  position: [0, 0, 0],
  closed: null,
  saves: 1.72,
  savesUncertainty: 0.21,
  wallHits: 1.5,
  respawns: 0.25,
  missed: 0.1,
  onLap: { wallHits: 0.4, respawns: 0 },
  skills: [{ skill: 'expert', saves: -0.3, wallHits: 0.1, respawns: 0 }],
};
const linesOf = (change, skill = null) =>
  shortcutLabelsOf({ detours: [{ ...DETOUR, ...change }] }, skill).flatMap(({ lines }) => lines);
const textsOf = (...given) => linesOf(...given).map(({ text }) => text);

test('a shortcut says what it saves against what it risks', () => {
  expect(textsOf({})).toEqual([
    'Route 2 saves 1.7 s',
    '1.5 hits, against 0.4 the usual way',
    '0.25 respawns, against 0.00',
    '10% miss the turn',
  ]);
  expect(textsOf({}, 'expert')).toEqual([...textsOf({}), 'Experts lose 0.3 s, with 0.1 hits']);
  expect(textsOf({ saves: null })[0]).toBe('Route 2 lets nobody through');
  expect(textsOf({ closed: 'dead-end' })).toEqual([]);
});

test('a risk is coloured only where it is well above that of the usual way', () => {
  const risks = (change) =>
    linesOf(change)
      .slice(1, 3)
      .map(({ colour }) => colour);
  expect(risks({})).toEqual([TONES.warning, TONES.error]);
  const alike = { wallHits: 8.4, respawns: 2.95, onLap: { wallHits: 8, respawns: 2.67 } };
  expect(risks(alike)).toEqual([TONES.quiet, TONES.quiet]);
});

test('a saving within its noise is not shown as a gain', () => {
  expect(linesOf({})[0].colour).toBe(TONES.good);
  expect(linesOf({ saves: 0.2 })[0]).toEqual({
    text: 'Route 2 makes no clear saving',
    colour: COLOURS.plain,
  });
});

test('a corner is numbered outside its apex, even past the line, and the worst comes first', () => {
  const track = new Track(layoutOf(routeThrough(circle(50), { closed: true })));
  const { length } = track.lap;
  const corners = [length / 2, length * 1.25].map((apex, wallHits) => ({
    apex,
    wallHits,
    direction: 'right',
    skills: [{ respawns: 0 }],
  }));
  const labels = cornerLabelsOf(track, { corners }, ['1', '1a']);
  expect(labels.map(({ lines }) => lines[0].text)).toEqual(['1a', '1']);
  expect(labels.map(({ severity }) => severity)).toEqual(['worst', 'calm']);
  const [{ point, inside }] = labels;
  expect(point[0]).toBeCloseTo(50, 0);
  expect(point[2]).toBeGreaterThan(52);
  expect(inside[2]).toBeLessThan(point[2]);
});

const newLabel = () => ({ left: 0, top: 0, width: 20, height: 20, place: -1 });
function newRoom() {
  const room = new LabelRoom();
  room.reset(400, 300);
  return room;
}

test('labels keep off each other and inside the view, and those with no room are left out', () => {
  const room = newRoom();
  const taken = [{ left: 0, top: 0, width: 120, height: 40 }];
  const placed = Array.from({ length: 100 }, () => room.place(newLabel(), 30, 60, 0, taken));
  expect(placed.slice(0, 5)).not.toContain(false);
  expect(placed.at(-1)).toBe(false);
  for (const [i, a] of taken.entries()) {
    expect(Math.min(a.left, a.top)).toBeGreaterThanOrEqual(0);
    for (const b of taken.slice(0, i))
      expect(
        Math.max(
          a.left - b.left - b.width,
          b.left - a.left - a.width,
          a.top - b.top - b.height,
          b.top - a.top - a.height,
        ),
      ).toBeGreaterThan(0);
  }
});

test('a label stands outward unless the track is there, and stays put for a small turn', () => {
  const room = newRoom();
  const label = newLabel();
  room.place(label, 200, 150, 0, []);
  expect(label).toMatchObject({ left: 215, top: 140 });
  room.place(label, 200, 150, 0.5, []);
  expect(label).toMatchObject({ left: 215, top: 140 });
  for (let x = 210; x < 400; x += 4) for (let y = 0; y < 300; y += 4) room.addTrack(x, y);
  room.place(label, 200, 150, 0, []);
  expect(label.left + label.width).toBeLessThan(210);
});

test('a label would rather cover some track than have its leader run under another label', () => {
  const room = newRoom();
  const other = { left: 215, top: 120, width: 30, height: 60 };
  for (let x = 0; x < 215; x += 16) for (let y = 0; y < 300; y += 16) room.addTrack(x, y);
  for (let x = 215; x < 400; x += 4)
    for (let y = 0; y < 300; y += 4) if (Math.abs(y - 150) > 30) room.addTrack(x, y);
  const label = newLabel();
  room.place(label, 200, 150, 0, [other]);
  expect(label.left).toBeLessThan(other.left);
});
