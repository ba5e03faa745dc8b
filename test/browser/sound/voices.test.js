import { describe, expect, test } from 'vitest';
import { EVENT } from '../../../src/sim/events.ts';
import { example } from '../../play/support.js';
import {
  amplitudeAt,
  cut,
  edgesOf,
  levelOf,
  peakOf,
  pitchOf,
  straight,
  THRUST,
  useStudio,
  without,
} from './listening.js';

const record = useStudio();

/** Far below anything that can be heard, and a level that stands out beside the engine. */
const [SILENT, HEARD] = [1e-4, 0.02];
const PAD = { pads: [{ at: 0.5, side: 'both', kind: 'speed' }] };

const alone = (craft, seconds, layout = straight()) => ({ layout, seconds, crafts: [craft] });
/** Only what the ticks' events add to a scene. */
const eventsOf = async (scene) => without(await record(scene), await record({ ...scene, deaf: true }));
const timeOf = ({ frames }, event) => frames.find(({ events }) => events & event).time;

function expectOnlyAt({ both }, time, lasting = 2) {
  expect(peakOf(cut(both, 0, Math.max(0, time - 0.02)))).toBeLessThan(SILENT);
  expect(levelOf(cut(both, time, time + 0.15))).toBeGreaterThan(HEARD);
  expect(peakOf(cut(both, time + lasting))).toBeLessThan(SILENT);
}

describe('the engine', () => {
  test('rises in pitch with speed', async () => {
    const { both, frames } = await record(alone({ controls: THRUST }, 4));
    const times = [0.5, 0.8, 1.2, 1.8, 3.5];
    const speeds = times.map((time) => frames[time * 60].speed);
    const pitches = times.map((time) => pitchOf(cut(both, time - 0.05, time + 0.05)));
    for (let i = 1; i < times.length; i++) {
      expect(speeds[i]).toBeGreaterThan(speeds[i - 1]);
      expect(pitches[i]).toBeGreaterThan(1.03 * pitches[i - 1]);
    }
    expect(pitches.at(-1)).toBeGreaterThan(1.8 * pitches[0]);
  });

  test('follows the speed and not the throttle, which makes it louder and brighter', async () => {
    const stretch = async (craft) => cut((await record(alone(craft, 1.5))).both, 1.2);
    const [idle, coasting] = [await stretch({}), await stretch({ speed: 30 })];
    // Both airbrakes hold it still.
    const driven = await stretch({ controls: [[0, { thrust: 1, leftBrake: 1, rightBrake: 1 }]] });
    expect(pitchOf(coasting)).toBeGreaterThan(2 * pitchOf(idle));
    expect(pitchOf(driven)).toBeLessThan(1.3 * pitchOf(idle));
    const sixthOf = (samples) => {
      const about = 6 * pitchOf(samples);
      return amplitudeAt(samples, pitchOf(samples, 0.97 * about, 1.03 * about));
    };
    expect(levelOf(driven)).toBeGreaterThan(1.5 * levelOf(idle));
    expect(sixthOf(driven) / levelOf(driven)).toBeGreaterThan((2 * sixthOf(idle)) / levelOf(idle));
  });

  test('roars for as long as a pad boosts it', async () => {
    const take = await record({
      ...alone({ speed: 26, controls: THRUST }, 5, straight({ 0: PAD })),
      deaf: true,
    });
    const roar = (after) => levelOf(edgesOf(cut(take.both, after, after + 0.6)));
    const time = timeOf(take, EVENT.PAD);
    expect(roar(time + 0.5)).toBeGreaterThan(1.15 * roar(time + 3));
  });
});

describe('the craft', () => {
  test('has wind only at speed', async () => {
    // The engine is the same in both ears, but for its faint exhaust.
    const windAt = async (speed) => {
      const { left, right } = await record(alone({ speed }, 0.5));
      return levelOf(
        cut(
          left.map((value, i) => value - right[i]),
          0.2,
        ),
      );
    };
    const [still, slow, fast] = [await windAt(0), await windAt(12), await windAt(30)];
    expect([still < 0.005, slow > 2 * still, fast > 2 * slow]).toEqual([true, true, true]);
  });

  test.each([
    ['leftBrake', 'left', 'right'],
    ['rightBrake', 'right', 'left'],
  ])('has its %s in that ear', async (brake, near, far) => {
    const controls = [...THRUST, [0.6, { thrust: 1, [brake]: 1 }]];
    const take = await record({ ...alone({ speed: 26, controls }, 1), deaf: true });
    const balance = (from, to) =>
      levelOf(edgesOf(cut(take[near], from, to))) / levelOf(edgesOf(cut(take[far], from, to)));
    expect(balance(0.2, 0.6)).toBeCloseTo(1, 0.8);
    expect(balance(0.8, 1)).toBeGreaterThan(1.5);
  });

  test('hums under maglock, and only there', async () => {
    const { both } = await record(
      alone({ speed: 26, controls: THRUST }, 5, straight({ 1: { maglock: true } })),
    );
    const [before, within, after] = [0.5, 2, 4.4].map((time) =>
      amplitudeAt(cut(both, time, time + 0.5), 165),
    );
    expect(within).toBeGreaterThan(Math.max(HEARD, 5 * before, 5 * after));
  });

  test('makes no other sound on a clean run', async () => {
    expect(peakOf((await eventsOf(alone({ controls: THRUST }, 3))).both)).toBeLessThan(SILENT);
  });

  test.each([60, 10, 240])('sounds a pad once, at %i frames a second', async (frameRate) => {
    const take = await eventsOf({
      ...alone({ speed: 26, controls: THRUST }, 3, straight({ 0: PAD })),
      frameRate,
    });
    expectOnlyAt(take, timeOf(take, EVENT.PAD));
    expect(take.sources.started).toBe(4);
  });

  test('sounds a hit by its hardness, on the side of the wall', async () => {
    const hitAt = async (heading) => {
      const take = await eventsOf(alone({ speed: 22, heading }, 1));
      const time = timeOf(take, EVENT.WALL_HIT);
      expect(peakOf(cut(take.both, 0, time - 0.02))).toBeLessThan(SILENT);
      return [take.left, take.right].map((samples) => levelOf(cut(samples, time, time + 0.1)));
    };
    const [soft, hard, other] = [await hitAt(-7), await hitAt(-50), await hitAt(7)];
    expect(soft[0]).toBeGreaterThan(HEARD);
    expect(hard[0]).toBeGreaterThan(1.4 * soft[0]);
    expect([soft[0] > 2 * soft[1], other[1] > 2 * other[0]]).toEqual([true, true]);
  });

  test('grinds for as long as it rubs a wall, even in slow motion', async () => {
    const controls = [
      [0, { thrust: 1, steer: 0.4 }],
      [1.6, { thrust: 1, steer: -0.3 }],
      [2, { thrust: 1 }],
    ];
    const scene = alone({ speed: 26, offset: 1.5, controls }, 4, straight());
    const take = await eventsOf({
      ...scene,
      paces: [
        [1.3, 0.25],
        [1.7, 1],
      ],
      frameRate: 120,
    });
    const last = take.frames.findLast(({ events, time }) => events & EVENT.SCRAPE && time < 2.6).time;
    expect(levelOf(cut(take.right, 1, 1.3))).toBeGreaterThan(HEARD);
    expect(levelOf(cut(take.right, 1.4, 1.7))).toBeGreaterThan(HEARD);
    expect(peakOf(cut(take.right, last + 0.35, last + 0.45))).toBeLessThan(SILENT);
  });

  test('thumps when it lands', async () => {
    const below = (z) => ({ position: [0, -3, z] });
    const layout = straight({ 1: { jump: true }, 2: below(44), 3: below(120), 4: below(160) }, 4);
    const take = await eventsOf(alone({ speed: 24, controls: THRUST }, 4, layout));
    expectOnlyAt(take, timeOf(take, EVENT.LANDING), 1.2);
  });

  test('recharges on a rising note, and only on that floor', async () => {
    const take = await eventsOf(
      alone({ speed: 26, energy: 40, controls: THRUST }, 4, straight({ 1: { recharge: true } })),
    );
    const time = timeOf(take, EVENT.RECHARGE);
    expectOnlyAt(take, time, 2);
    const [early, late] = [0.3, 1.2].map((after) =>
      pitchOf(cut(take.both, time + after, time + after + 0.1)),
    );
    expect(late).toBeGreaterThan(1.08 * early);
  });

  test('warns of low energy once in a time trial, and again and again in a race', async () => {
    const weak = { energy: 20 };
    const trial = await eventsOf(alone(weak, 3.5));
    expectOnlyAt(trial, 0, 1);
    const { both } = await eventsOf({ layout: straight(), seconds: 3.5, crafts: [weak, { section: 10 }] });
    for (const time of [1.5, 3])
      expect(amplitudeAt(cut(both, time, time + 0.12), 698)).toBeGreaterThan(HEARD);
  });

  test('rings on after a finish, when all else has stopped', async () => {
    const scene = alone({ speed: 26, controls: THRUST }, 5, straight({}, 1));
    const time = timeOf(await record({ ...scene, seconds: 2 }), EVENT.LINE);
    const { both } = await record({ ...scene, paces: [[time + 0.01, 0]] });
    expect(pitchOf(cut(both, time + 0.4, time + 0.6))).toBeCloseTo(880, -1.3);
    expect(peakOf(cut(both, time + 2.8))).toBeLessThan(SILENT);
  });
});

describe('a race', () => {
  const field = (seconds, ...crafts) => ({ layout: straight(), seconds, crafts });
  /** What a rival's engine adds to that of a listener who waits at a section. */
  async function rivalOf(rival, seconds, more = {}) {
    const scene = (other) => ({ ...field(seconds, { section: 15 }, other), deaf: true, ...more });
    return without(await record(scene(rival)), await record(scene({ leg: 8 })));
  }

  test('has a rival on the side where it is, as the camera looks', async () => {
    const balance = async (offset, more) => {
      const { left, right } = await rivalOf({ section: 15, offset }, 0.5, more);
      return levelOf(left) / levelOf(right);
    };
    expect(await balance(-1.5)).toBeGreaterThan(3);
    expect(await balance(1.5)).toBeLessThan(1 / 3);
    expect(await balance(-1.5, { lookingBack: true })).toBeLessThan(1 / 3);
  });

  test('has a rival fade with distance', async () => {
    const levels = [];
    for (const start of [{ section: 16 }, { leg: 1, section: 5 }, { leg: 3 }])
      levels.push(levelOf((await rivalOf(start, 0.5)).both));
    expect([levels[0] > 2 * levels[1], levels[1] > 10 * SILENT, levels[2] < SILENT]).toEqual([
      true,
      true,
      true,
    ]);
  });

  test('drops the pitch of a rival as it passes', async () => {
    const { both } = await rivalOf({ speed: 26, offset: 1.5, controls: THRUST }, 2.2);
    expect(pitchOf(cut(both, 0.5, 0.8))).toBeGreaterThan(1.5 * pitchOf(cut(both, 1.8, 2.1)));
  });

  test('sounds a contact between craft', async () => {
    const take = await eventsOf(
      field(4.5, { leg: 1, section: 8 }, { speed: 20, controls: [...THRUST, [2.4, {}]] }),
    );
    const { time } = take.frames.find(({ touching }) => touching);
    // The start has died away by then.
    expect(peakOf(cut(take.both, 2.02, time - 0.02))).toBeLessThan(SILENT);
    expect(levelOf(cut(take.both, time, time + 0.1))).toBeGreaterThan(HEARD);
  });

  test('counts down, starts on a higher chord, and mourns a craft that is out', async () => {
    const counted = await eventsOf({ ...alone({}, 2), counts: [0.5] });
    expectOnlyAt(counted, 0.5, 1.1);
    expect(pitchOf(cut(counted.both, 0.5, 0.7))).toBeCloseTo(440, -1);
    const started = cut((await eventsOf(field(0.5, {}, { leg: 8 }))).both, 0.05, 0.25);
    expect(amplitudeAt(started, 880)).toBeGreaterThan(HEARD);
    const { both, frames } = await record(field(3.5, { energy: 0 }, { leg: 8 }));
    expect(frames.at(-1).status).toBe('out');
    expect(amplitudeAt(cut(both, 0.5, 0.7), 155.6)).toBeGreaterThan(HEARD);
    expect(peakOf(cut(both, 2.6))).toBeLessThan(SILENT);
  });

  test('of eight craft that crash into each other never clips, and ends every source that it starts', async () => {
    const crafts = Array.from({ length: 8 }, (_, i) => ({
      section: i,
      speed: 30 - 3 * i,
      heading: i % 2 ? 40 : -40,
      controls: [[0, { thrust: 1, steer: i % 2 ? 0.5 : -0.5, leftBrake: 0.5 }]],
    }));
    const { left, right, sources } = await record(field(4, ...crafts));
    expect(Math.max(peakOf(left), peakOf(right))).toBeLessThan(0.9);
    expect(sources.started).toBeGreaterThan(30);
    expect(sources.stopped).toBe(sources.started);
  });

  test('of modelled drivers has room to spare, and next to nothing that is shrill', async () => {
    const race = { rivals: 7, skill: 'mixed', laps: 1, seed: 1 };
    const { left, right, both } = await record({ layout: example('first-light.json'), seconds: 8, race });
    expect(Math.max(peakOf(left), peakOf(right))).toBeLessThan(0.85);
    expect(levelOf(both)).toBeGreaterThan(0.05);
    // White noise would give 1.4, and a sine of 1 kHz 0.26.
    expect(levelOf(edgesOf(both)) / levelOf(both)).toBeLessThan(0.26);
  });
});

describe('the mix', () => {
  const flying = alone({ speed: 26, controls: THRUST }, 2, straight({ 0: PAD }));

  test('is silence when muted, and a quarter as strong at half volume', async () => {
    const at = async (volume) => (await record({ ...flying, volumes: [[0, volume]] })).left;
    expect(peakOf(await at(0))).toBe(0);
    expect(levelOf(await at(0.5)) / levelOf(await at(1))).toBeCloseTo(0.25, 3);
  });

  test.each(['paces', 'volumes'])(
    'stops and starts without a click when its %s go to 0',
    async (timeline) => {
      const { both } = await record({
        ...alone({}, 2),
        [timeline]: [
          [0.7, 0],
          [1.3, 1],
        ],
      });
      expect(peakOf(cut(both, 1.05, 1.3))).toBeLessThan(SILENT);
      expect(levelOf(cut(both, 1.5))).toBeGreaterThan(HEARD);
      expect(peakOf(edgesOf(cut(both, 0.65, 1.5)))).toBeLessThan(1.5 * peakOf(edgesOf(cut(both, 0.2, 0.65))));
    },
  );

  test('is an octave deeper in slow motion', async () => {
    const { both } = await record({ ...alone({ speed: 26, controls: THRUST }, 2), paces: [[1, 0.25]] });
    expect(pitchOf(cut(both, 1.5, 1.8)) / pitchOf(cut(both, 0.7, 1))).toBeCloseTo(0.5, 1);
  });
});
