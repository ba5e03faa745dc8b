import { expect, test } from 'vitest';
import { createInput, PadReader, readKeys } from '../../src/play/input.ts';

const padWith = ({ axes = [0, 0, 0, 0], ...pressed }) => ({
  axes,
  buttons: Array.from({ length: 17 }, (_, button) => ({ value: pressed[button] ?? 0 })),
});

function read(pads, ...held) {
  const input = createInput();
  readKeys({ isHeld: (id) => held.includes(id) }, input);
  new PadReader(() => {}).read(pads, input);
  return input;
}

test('keys give full controls, and opposite keys cancel', () => {
  expect(read([], 'play.thrust', 'play.right', 'play.nose-up', 'play.left-brake')).toEqual({
    ...createInput(),
    ...{ thrust: 1, steer: 1, pitch: 1, leftBrake: 1 },
  });
  expect(read([], 'play.left', 'play.right').steer).toBe(0);
});

test('a stick at rest, however worn, does nothing', () => {
  expect(read([null, padWith({ axes: [0.08, -0.2, 0, -0.05], 6: 0.02 })])).toEqual(createInput());
});

test('steering rises without a step from the dead zone to full lock', () => {
  const steering = Array.from({ length: 101 }, (_, i) => read([padWith({ axes: [i / 100] })]).steer);
  const rises = steering.slice(1).map((value, i) => value - steering[i]);
  expect(Math.min(...rises)).toBeGreaterThanOrEqual(0);
  expect(Math.max(...rises)).toBeLessThan(0.025);
  expect(steering[100]).toBeCloseTo(1);
  expect(read([padWith({ axes: [-0.5] })]).steer).toBe(-steering[50]);
});

test('each trigger is an analogue airbrake, and pulling the stick back raises the nose', () => {
  const input = read([padWith({ axes: [0, 1], 0: 1, 6: 0.52, 7: 1 })]);
  expect(input).toMatchObject({ thrust: 1, pitch: 1, rightBrake: 1 });
  expect(input.leftBrake).toBeCloseTo(0.5);
});

test('a pad and the keys work together, within range', () => {
  expect(read([padWith({ axes: [1] })], 'play.right', 'play.thrust')).toMatchObject({ steer: 1, thrust: 1 });
});

test('a button runs its command once a press', () => {
  const ran = [];
  const reader = new PadReader((id) => ran.push(id));
  for (const pressed of [{ 9: 1 }, { 9: 1 }, { 9: 1, 3: 1 }, {}, { 9: 1 }])
    reader.read([padWith(pressed)], createInput());
  expect(ran).toEqual(['play.pause', 'play.camera', 'play.pause']);
});
