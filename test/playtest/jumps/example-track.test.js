// The game's own example, with the pads and the jump zone of its Unity scene. docs/tuning-a-jump.md has the table.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { addJumpZone } from '../../../src/edits/changes.ts';
import { readTrmMeshes } from '../../../src/formats/trm/container.ts';
import { readTrm } from '../../../src/formats/trm/read-trm.ts';
import { readSections } from '../../../src/formats/trm/sections.ts';
import { changeNodes, fitJumpZone, playtest, RING, ringValue, Track } from '../../../src/index.ts';
import { runUpZone } from '../../../src/playtest/fit/fitted-zones.ts';
import { isSound } from '../../../src/playtest/jumps/jump-report.ts';
import { remarkOn } from '../../../src/playtest/jumps/jump-wording.ts';
import { padlessOf } from '../../../src/playtest/jumps/jumps.ts';
import { middleOfSection } from '../../../src/track/fittings/pads.ts';
import { corpusBytes, describeCorpus } from '../../support/corpus.js';

/** By the file's section numbers. */
const SPEED_TILES = {
  44: 'left',
  57: 'right',
  77: 'left',
  98: 'both',
  99: 'both',
  123: 'right',
  133: 'left',
  152: 'both',
};
const ENGINES = [2, 2, 1.3, 1.1, 1.2];

/** Each of the file's tiles goes on the section of ours whose middle is nearest its own. */
function withTiles(layout, sections) {
  const places = new Track(layout)
    .spans()
    .flatMap((span) =>
      Array.from({ length: span.isGap ? 0 : span.sections }, (_, i) => ({ span, section: i + 0.5 })),
    );
  const pads = new Map();
  for (const [number, side] of Object.entries(SPEED_TILES)) {
    const { start, end } = sections[number];
    const away = (place) =>
      vec3d.dist(ringValue(place, RING.CENTRE), vec3d.lerp(start.centre, end.centre, 0.5));
    const place = places.reduce((a, b) => (away(b) < away(a) ? b : a));
    expect(away(place)).toBeLessThan(1.3);
    const { id } = place.span.from;
    pads.set(id, [...(pads.get(id) ?? []), { at: middleOfSection(place), side }]);
  }
  return [...pads].reduce((padded, [id, own]) => changeNodes(padded, [id], { pads: own }), layout);
}

/** The cells of the manual's row of that title. */
function rowOf(title) {
  const lines = readFileSync('docs/tuning-a-jump.md', 'utf8')
    .replaceAll('−', '-')
    .replaceAll('×', '')
    .split('\n');
  const cells = lines.find((line) => line.startsWith(`| ${title} |`)).split('|');
  return cells.slice(2, -1).map((cell) => cell.trim());
}

function expectAsListed(title, attempts) {
  const listed = rowOf(title).map((cell) => [
    expect.closeTo(Number.parseFloat(cell), 0),
    cell.replace(/^\S+ ?/, ''),
  ]);
  expect(attempts.map((flight) => [flight.margin, remarkOn(flight)])).toEqual(listed);
}

describeCorpus("the jump of the game's example track", () => {
  test('gains a little from its pads, and more from its jump zone', async () => {
    const bytes = corpusBytes('ballisticng/trm/UTExample_TrackSurfaces.trm');
    const { layout } = readTrm(bytes);
    const padded = withTiles(layout, readSections(readTrmMeshes(bytes)));
    const jumpOf = async (each) => (await playtest(each)).jumps[0];
    const bare = await jumpOf(layout);
    const box = runUpZone(
      { site: bare.site, others: [] },
      bare.attempts.map(({ arc }) => arc),
      [],
    );
    const withPads = await jumpOf(padded);
    const zoned = await jumpOf(addJumpZone(padded, { ...box, engine: ENGINES }).layout);
    expectAsListed('As imported', bare.attempts);
    expectAsListed('With the speed tiles', withPads.attempts);
    expectAsListed('With the tiles and the jump zone', zoned.attempts);
    expectAsListed('With the jump zone, and the pads missed', padlessOf(zoned.attempts));
    for (const [i, missed] of padlessOf(withPads.attempts).entries()) {
      expect(missed.levelMargin).toBeCloseTo(bare.attempts[i].levelMargin, 0);
      expect(withPads.attempts[i].levelMargin).toBeGreaterThan(missed.levelMargin + 1);
    }
    expect(zoned.attempts.filter(isSound)).toHaveLength(5);
    const { zone } = await fitJumpZone(padded, bare.site.id);
    expect(zone.engine).toEqual(rowOf("Fit Jump Zone's").map(Number));
  });
});
