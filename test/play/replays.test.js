// A replay belongs to the layout that it was flown on.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { changeZone } from '../../src/edits/changes.ts';
import { encodeText } from '../../src/formats/io/text.ts';
import { readReplay, writeReplay } from '../../src/formats/recordings/replay-file.ts';
import { createZone } from '../../src/layout/create.ts';
import { InputError } from '../../src/layout/input-error.ts';
import { REFERENCE_KEYS } from '../../src/layout/keys.ts';
import { BestLaps } from '../../src/play/best-laps.ts';
import { describeResult } from '../../src/play/wording.ts';
import { Playback } from '../../src/sim/replay/replay.ts';
import { TICK } from '../../src/sim/tick.ts';
import { Track } from '../../src/track/track.ts';
import { playOut } from '../released/promises.js';
import { circuit, ovalPoints } from '../sim/courses.js';
import { edit, flyTo, moveNode, play, THRUST, withPlay } from './support.js';

const oval = { ...circuit(ovalPoints()), zones: [createZone({ scale: [999, 99, 999] })] };
const reread = (text) => readReplay(encodeText(text));
const hashOnItsOwn = (replay) => playOut({ Playback, Track }, replay.layout, replay).hash();

function replayOf(layout) {
  const session = play(layout);
  flyTo(session, 1.5);
  return session.run.replay();
}

test('a run saved after any edits, undos and rewinds flies to the hash of its last tick, with no other file', () => {
  const EDITS = {
    move: (layout) => moveNode(layout, 1, [0, 2, 1]),
    zone: (layout) => changeZone(layout, layout.zones[0].id, { drag: layout.zones[0].drag * 0.8 }),
    mode: (layout) => withPlay(layout, { physics: layout.play.physics === '2159' ? '2280' : '2159' }),
  };
  const steps = fc.array(fc.constantFrom('fly', 'fly', 'undo', 'rewind', ...Object.keys(EDITS)), {
    maxLength: 10,
  });
  const fliesAsFlown = (names) => {
    const session = play(moveNode(oval, 1, [0, 1, 0]));
    const history = [oval];
    let last;
    for (const name of ['fly', ...names]) {
      if (name === 'fly') for (let tick = 0; tick < 200; tick++) session.advance(TICK, THRUST);
      else if (name === 'rewind') session.rewind();
      else if (name === 'undo') edit(session, (layout) => history.pop() ?? layout);
      else edit(session, (layout) => history.push(layout) && EDITS[name](layout));
      if (name === 'fly' || (name === 'rewind' && last.run === session.run))
        last = { run: session.run, hash: session.sim.hash() };
    }
    const replay = reread(writeReplay(last.run.replay()));
    expect([replay.hash, hashOnItsOwn(replay)]).toEqual([last.hash, last.hash]);
  };
  fc.assert(fc.property(steps, fliesAsFlown), { numRuns: 40, examples: [[['undo']]] });
});

describe('a replay file', () => {
  const reference = { ...REFERENCE_KEYS.defaults, data: 'data:image/png;base64,AAAA' };
  const text = writeReplay(replayOf({ ...oval, id: 'mine', name: 'Oval', reference }));

  test('carries its layout’s id and name, and not its picture', () => {
    expect(reread(text).layout).toMatchObject({ id: 'mine', name: 'Oval', reference: null });
    expect(text).not.toContain('data:image');
  });

  test.each([
    [(layout) => ({ ...layout, sectionLength: 3 }), /layout: it is not the one that was flown/],
    [(layout) => ({ ...layout, routes: 7 }), /layout: routes/],
    [() => null, /layout: this is not a Hoverline project/],
  ])('whose layout is spoiled is refused (%#)', (spoil, message) => {
    const json = JSON.parse(text);
    const read = () => reread(JSON.stringify({ ...json, layout: spoil(json.layout) }));
    expect(read).toThrow(InputError);
    expect(read).toThrow(message);
  });
});

test('a replay that begins in mid-lap leaves no attempt to race', () => {
  const origin = { node: oval.routes[0].nodes[3].id, along: 0 };
  const flown = play(oval, { origin });
  flyTo(flown, 2);
  const bests = new BestLaps();
  play(oval, { replay: { ...flown.run.replay(), start: flown.sim.snapshot() } }, bests).end();
  expect(bests.lastAttempt(flown.sim.track, 'null')).toBeNull();
});

test('a run whose node is deleted starts from the nearest, and from its own again after Undo', () => {
  const { id: node, position } = oval.routes[0].nodes[12];
  const session = play(oval, { origin: { node, position, along: 0 } });
  const distanceFrom = (point) => vec3d.distance(session.sim.craft.position.toArray(), point);
  const nodes = oval.routes[0].nodes.toSpliced(12, 1);
  edit(session, (layout) => ({ ...layout, routes: [{ ...layout.routes[0], nodes }] }));
  expect(session.displaced).toBe(true);
  expect(Math.min(distanceFrom(nodes[11].position), distanceFrom(nodes[12].position))).toBeLessThan(1);
  edit(session, () => oval);
  expect([session.displaced, distanceFrom(position) < 1]).toEqual([false, true]);
});

test.each([
  [10.011, 10.009, 'Lap  0:10.01  +0.01'],
  [10.019, 10.011, 'Lap  0:10.01  +0.00'],
  [9.999, 10.121, 'Lap  0:09.99  −0.13'],
])('a lap of %d against %d shows the gap between the times that are shown', (time, best, text) => {
  expect(describeResult({ time, gap: time - best, isBest: false })).toBe(text);
});
