import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { readGhost } from '../../../src/formats/recordings/ghost-file.ts';
import { readReplay } from '../../../src/formats/recordings/replay-file.ts';
import { createZone } from '../../../src/layout/create.ts';
import { BestLaps } from '../../../src/play/best-laps.ts';
import { differenceOf, isTrackOf } from '../../../src/sim/replay/comparison.ts';
import { Playback } from '../../../src/sim/replay/replay.ts';
import { Track } from '../../../src/track/track.ts';
import { playOut } from '../../released/promises.js';
import { layoutFileOf, recorded } from './corrected.js';
import { recordLap } from './recording.js';

const layoutNamed = (name) => readProject(readFileSync(layoutFileOf(name))).layout;
const replayNamed = (name) => readReplay(readFileSync(recorded(`${name}.replay.json`)));
const compare = (layout, replay) => differenceOf(replay, playOut({ Playback, Track }, layout, replay));
const kindsOf = (difference) => difference.corrections.map(({ kind }) => kind);

describe("the first release's replay", () => {
  test.each([
    ['wrong-way-pit', ['welds', 'walls', 'laps']],
    ['ends-on-its-start', ['sections', 'walls', 'finish']],
    ['funnel', ['sections', 'walls', 'laps', 'finish']],
    ['climb-heading-x', ['shape', 'walls', 'finish']],
    ['straight', ['sections', 'walls', 'finish']],
  ])('of %s opens, and names the corrections that may have changed it', (name, kinds) => {
    const [layout, replay] = [layoutNamed(name), replayNamed(name)];
    expect(isTrackOf(replay, layout)).toBe(true);
    expect(kindsOf(compare(layout, replay))).toEqual(kinds);
  });

  test.each(['pit-and-shortcut.pit', 'pit-and-shortcut.cut'])('%s keeps its hash', (name) => {
    const replay = replayNamed(name);
    const sim = playOut({ Playback, Track }, layoutNamed(name), replay);
    expect(sim.lapTimes).toHaveLength(1);
    expect(differenceOf(replay, sim)).toBeNull();
  });

  test.each([[[0, 1, 99]], [[0, 99, 0]], [[9, 0, 0]]])('flies from floor %j, which is gone', (floor) => {
    const replay = replayNamed('straight');
    const { sim } = new Playback(new Track(layoutNamed('straight')), {
      ...replay,
      start: { ...replay.start, floor },
    });
    expect(sim.progress).toBeCloseTo(49, 0);
    expect(sim.place.span.index).toBe(1);
    expect(sim.speed).toBeCloseTo(10, 6);
  });

  test('is still of its track when only the zones differ, since it brings its own', () => {
    const layout = layoutNamed('funnel');
    expect(isTrackOf(replayNamed('funnel'), { ...layout, zones: [createZone()] })).toBe(true);
    expect(isTrackOf(replayNamed('funnel'), { ...layout, sectionLength: 1 })).toBe(false);
  });
});

describe('a replay that is recorded now', () => {
  const name = 'wrong-way-pit';
  const file = JSON.parse(recordLap(readFileSync(layoutFileOf(name), 'utf8')));
  const damaged = (change) =>
    compare(layoutNamed(name), readReplay(Buffer.from(JSON.stringify({ ...file, hash: '0', ...change }))));

  test('is of version 1, and blames no correction that it had', () => {
    expect(file.version).toBe(1);
    expect(damaged({})).toEqual({ cause: '', corrections: [] });
    expect(kindsOf(damaged({ corrections: file.corrections.filter((kind) => kind !== 'laps') }))).toEqual([
      'laps',
    ]);
  });

  test('says so if a later release recorded it', () => {
    expect(damaged({ corrections: [...file.corrections, 'pads'] }).cause).toMatch(/later Hoverline/);
  });

  test('is refused by name if its mark is damaged', () => {
    expect(() => damaged({ corrections: 3 })).toThrow('damaged at corrections');
  });
});

describe("the first release's ghost", () => {
  function shelve(name) {
    const [track, ghost] = [
      new Track(layoutNamed(name)),
      readGhost(readFileSync(recorded(`${name}.ghost.json`))),
    ];
    const bests = new BestLaps([ghost]);
    const { outdated } = bests.rival(track, track.layout.play, 'player');
    return { outdated, replaced: bests.offer(track, 'player', ghost.lapTime + 9, ghost.rows) };
  }

  test('that did not go round is still shown, but gives way to the next lap', () => {
    expect(shelve('wrong-way-pit')).toEqual({ outdated: 'no longer a lap', replaced: true });
  });

  test('that took a shortcut is still the lap to beat', () => {
    expect(shelve('pit-and-shortcut.cut')).toEqual({ outdated: null, replaced: false });
  });
});
