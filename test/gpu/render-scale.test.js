import { describe, expect, test } from 'vitest';
import { RenderScale } from '../../src/gpu/render-scale.ts';

const RATES = [30, 60, 75, 120, 144, 240];

/**
 * A display, a main thread and a GPU. `gpu` is the milliseconds of a frame at full scale, `thread` those of drawing it,
 * and `other` those of work that the view cannot time. The browser holds an animation frame back while `depth` frames
 * are on the GPU. Its clock counts whole milliseconds, as Firefox's and Safari's do.
 */
class Machine {
  scale = new RenderScale();
  load = { hertz: 60, gpu: 1, thread: 0.5, other: 0 };
  time = 0;
  lastDrawn = 0;
  latency = 0;
  queue = [];

  constructor(depth) {
    this.depth = depth;
  }

  /** Lists each change of scale, and counts the frames that were drawn and skipped. */
  run(seconds, change) {
    const { hertz, gpu, thread, other } = Object.assign(this.load, change);
    const { scale, queue } = this;
    const result = { changes: [], drawn: 0, skipped: 0 };
    for (const end = this.time + 1000 * seconds; this.time < end; ) {
      const [time, before] = [Math.floor(this.time), scale.value];
      while (queue[0]?.done <= this.time) this.latency = Math.round(queue[0].done - queue.shift().sent);
      let free = this.time + other;
      if (scale.skips(time, queue.length > 0)) result.skipped++;
      else {
        scale.observe(time - this.lastDrawn, this.latency, Math.round(thread));
        this.lastDrawn = time;
        free += thread;
        queue.push({ sent: free, done: Math.max(free, queue.at(-1)?.done ?? 0) + gpu * scale.value ** 2 });
        result.drawn++;
      }
      free = Math.max(free, queue.at(-this.depth)?.done ?? 0);
      this.time = (Math.floor((free * hertz) / 1000 + 1e-6) + 1) * (1000 / hertz);
      if (scale.value !== before) result.changes.push(scale.value);
    }
    return result;
  }
}

describe.each([1, 3])('with %i frames on the GPU at once', (depth) => {
  const machine = () => new Machine(depth);

  test.each(RATES)('a %i Hz display whose GPU has room stays sharp, and loses no frame', (hertz) => {
    expect(machine().run(120, { hertz, gpu: 300 / hertz })).toMatchObject({ changes: [], skipped: 0 });
  });

  test.each(RATES)('one of %i Hz whose GPU only just keeps up stays sharp, and loses few', (hertz) => {
    const { changes, skipped } = machine().run(120, { hertz, gpu: 800 / hertz });
    expect(changes).toEqual([]);
    expect(skipped).toBeLessThan(10);
  });

  test.each(RATES)(
    'at %i Hz, a GPU that is slow from the first frame is not taken for the display',
    (hertz) => {
      const slow = machine();
      expect(slow.run(4, { hertz, gpu: 2900 / hertz }).changes).toEqual([0.7, 0.5]);
      expect(slow.run(10).drawn).toBeGreaterThan(9.8 * hertz);
      expect(slow.run(8, { gpu: 200 / hertz }).changes).toEqual([0.7, 1]);
    },
  );

  test.each([120, 144, 240])('a %i Hz display whose GPU manages 60 drops', (hertz) => {
    const fast = machine();
    fast.run(4, { hertz, gpu: 16 });
    expect(fast.scale.value).toBeLessThan(1);
    expect(fast.run(10).drawn).toBeGreaterThan(7.7 * hertz);
  });

  test('a battery saver that halves the rate blurs nothing, and gives back what was dropped', () => {
    const light = machine();
    light.run(5, { gpu: 15 });
    expect(light.run(60, { hertz: 30 }).changes).toEqual([]);
    const heavy = machine();
    expect(heavy.run(5, { gpu: 29 }).changes).toEqual([0.7]);
    expect(heavy.run(60, { hertz: 30 }).changes).toEqual([1]);
    expect(heavy.run(35, { hertz: 60 }).changes).toEqual([0.7]);
  });

  test('it follows the window to a faster display, and back', () => {
    const moved = machine();
    expect(moved.run(10, { gpu: 12 }).changes).toEqual([]);
    expect(moved.run(4, { hertz: 144 }).changes).toEqual([0.7]);
    expect(moved.run(60, { hertz: 60 }).changes).toEqual([1]);
  });

  test.each(RATES)('at %i Hz it does not see-saw, whatever the load', (hertz) => {
    for (const frames of [1.05, 1.3, 1.6, 2, 3, 4.5, 30]) {
      const steady = machine();
      steady.run(120, { hertz, gpu: (1000 * frames) / hertz });
      expect(steady.run(300).changes.length, `${frames} frames`).toBe(0);
    }
  });

  test.each(['thread', 'other'])('a frame that is slow on the CPU (%s) is not blurred', (part) => {
    for (const gpu of [2, 8, 14]) expect(machine().run(60, { [part]: 35, gpu }).changes).toEqual([]);
    expect(machine().run(60, { [part]: 45, gpu: 4, hertz: 240 }).changes).toEqual([]);
  });

  test('a stall of the GPU or the thread changes nothing', () => {
    const stalled = machine();
    for (const stall of [{ gpu: 900 }, { thread: 900 }]) {
      expect(stalled.run(2.5, { gpu: 12, thread: 1 }).changes).toEqual([]);
      expect(stalled.run(0.001, stall).changes).toEqual([]);
    }
    expect(stalled.run(5, { thread: 1 }).changes).toEqual([]);
  });

  test("the user's choice stands, and slow frames meanwhile are not held against the automatic scale", () => {
    const chosen = machine();
    chosen.scale.fixed = 2;
    expect(chosen.run(5, { gpu: 50 })).toMatchObject({ changes: [], skipped: 0 });
    chosen.scale.fixed = null;
    expect(chosen.scale.value).toBe(1);
  });
});

test('told nothing but the intervals, it holds a 60 Hz display', () => {
  const scale = new RenderScale();
  const settle = (fullFrame, frames) => {
    for (let i = 0; i < frames; i++) scale.observe(Math.ceil((fullFrame * scale.value ** 2) / 16.7) * 16.7);
    return scale.value;
  };
  expect([settle(5, 300), settle(50, 120), settle(5, 1200)]).toEqual([1, 0.5, 1]);
});
