// Every twelfth design is converted and flown. HOVERLINE_EVERY_DESIGN=1 takes them all, and prints the figures.

import { beforeAll, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { decodeDesign } from '../../../src/formats/rct/decode.ts';
import { readDesign } from '../../../src/formats/rct/design.ts';
import { pieceSamples } from '../../../src/formats/rct/piece-samples.ts';
import { pieceOf } from '../../../src/formats/rct/pieces.ts';
import { readRct } from '../../../src/formats/rct/read-rct.ts';
import { tileCorners } from '../../../src/formats/rct/reshape.ts';
import { walk } from '../../../src/formats/rct/walk.ts';
import { runRace } from '../../../src/sim/race/race.ts';
import { geometricProblems } from '../../../src/track/checks/geometric-problems.ts';
import { Track } from '../../../src/track/track.ts';
import { corpusBytes, corpusText, describeCorpus } from '../../support/corpus.js';
import { degreesBetween, neighbours } from '../../support/geometry.js';
import { farthestFrom, fineSections } from '../curves/measure.js';
import { refusal } from '../support.js';

const STRIDE = process.env.HOVERLINE_EVERY_DESIGN ? 1 : 12;
const report = (figures) => STRIDE === 1 && console.log(figures);

const inMetres = ([forward, right, up]) => [0.133 * right, 0.108595 * up, 0.133 * forward];
const turned = ([f, r, u], quarters) => (quarters === 0 ? [f, r, u] : turned([-r, f, u], quarters - 1));

function pointsOn(bezier) {
  const at = (points, t) =>
    points.length === 1
      ? points[0]
      : at(
          neighbours(points).map(([a, b]) => vec3d.lerp(a, b, t)),
          t,
        );
  const curves = Array.from({ length: (bezier.length - 1) / 3 }, (_, i) => bezier.slice(3 * i, 3 * i + 4));
  return curves.flatMap((curve) => Array.from({ length: 25 }, (_, step) => at(curve, step / 24)));
}

describeCorpus('RollerCoaster Tycoon designs', () => {
  let reference;
  let tracked;
  let untracked;
  let converted;

  /** The design's line in metres, laid out from the reference table alone. */
  function referenceLine(name, { version, pieces }) {
    const bytes = decodeDesign(corpusBytes('rct', name)).subarray([0x38, 0xc4, 0xa3][version]);
    const laid = Array.from(
      { length: pieces },
      (_, i) => reference[bytes[2 * i] === 101 ? 255 : bytes[2 * i]],
    );
    let [origin, heading] = [[0, 0, 0], Number(laid[0].begin.diagonal)];
    return laid.flatMap(({ bezier, move, turn }) => {
      const points = pointsOn(bezier).map((point) =>
        inMetres(vec3d.add(origin, turned(point, heading >> 1))),
      );
      origin = vec3d.add(origin, turned(move, heading >> 1));
      heading = (heading + turn / 45 + 8) % 8;
      return points;
    });
  }

  beforeAll(() => {
    reference = JSON.parse(corpusText('rct', 'pieces.json')).pieces;
    const files = Object.entries(JSON.parse(corpusText('rct', 'expected.json')).files);
    untracked = files.filter(([, { maze, families }]) => maze || families.includes('tower'));
    tracked = files.filter(([, { maze }]) => !maze);
    converted = files
      .filter(
        (file, index) => !untracked.includes(file) && (index % STRIDE === 0 || /ruby|taco/.test(file[0])),
      )
      .map(([name, expected]) => ({ name, expected, ...readRct(corpusBytes('rct', name)) }));
  }, 600_000);

  test('all 256 codes have the move, turn, tiles, roll and curve of the reference table', () => {
    const box = (tiles) =>
      [0, 1].flatMap((axis) =>
        [Math.min, Math.max].map((pick) => pick(...tiles.map((tile) => tile[axis])) + 0),
      );
    for (const [code, entry] of reference.entries()) {
      const { move, turn, tiles, begin, end, bezier, frames = [] } = reference[entry.aliasOf ?? code];
      const piece = pieceOf(code, false);
      const laid = walk([piece]);
      const rolls = piece.tilts.map((tilt) => (720 - tilt) % 360);
      expect([code, laid.end, laid.turn, box(tileCorners(piece.shape)), rolls]).toEqual([
        code,
        move,
        (turn / 45 + 8) % 8,
        box(tiles),
        [begin, end].map(({ roll }) => (roll + 360) % 360),
      ]);
      const { samples } = pieceSamples(laid);
      const line = neighbours(pointsOn(bezier).map(inMetres));
      expect(
        farthestFrom(
          samples.map(({ position }) => position),
          line,
        ),
        `code ${code}`,
      ).toBeLessThan(0.3);
      for (const { p, up } of frames) {
        const away = ({ position }) => vec3d.dist(position, inMetres(p));
        const { forward, right } = samples.toSorted((a, b) => away(a) - away(b))[0];
        expect(
          degreesBetween(vec3d.cross(forward, right), [up[1], up[2], up[0]]),
          `code ${code}`,
        ).toBeLessThan(7);
      }
    }
  });

  test('every tracked design has the expected pieces, closure, footprint and length', () => {
    const errors = tracked
      .filter((file) => !untracked.includes(file))
      .map(([name, { pieces, closed, end, footprint, lengthM }]) => {
        const laid = walk(readDesign(decodeDesign(corpusBytes('rct', name))).pieces);
        expect({ name, ...laid, pieces: laid.pieces.length }).toMatchObject({
          name,
          pieces,
          closed,
          end,
          footprint,
          misfits: [],
        });
        return Math.abs(pieceSamples(laid).length / lengthM - 1);
      });
    report({ designs: errors.length, worstLengthError: Math.max(...errors) });
    expect(Math.max(...errors)).toBeLessThan(0.01);
  });

  test('mazes and towers are refused by name', async () => {
    expect(untracked).toHaveLength(4);
    for (const [name, { maze }] of untracked) {
      expect(await refusal(() => readRct(corpusBytes('rct', name)))).toMatch(maze ? /a maze/ : /a tower/);
    }
  });

  test("the centre line stays within half a metre of the pieces' curves", () => {
    const strays = converted.map(({ name, expected, layout, source }) => {
      const line = referenceLine(name, expected);
      const built = fineSections(layout, 0.5).map((rings) =>
        rings.map(({ centre }) => vec3d.divScalar(centre, source.scale)),
      );
      return Math.max(farthestFrom(line, built), farthestFrom(built.flat(), neighbours(line)));
    });
    const total = (count) => converted.reduce((sum, design) => sum + count(design), 0);
    const scales = converted.map(({ source }) => source.scale).sort((a, b) => a - b);
    report({
      worstStray: Math.max(...strays),
      pieces: total(({ expected }) => expected.pieces),
      nodes: total(({ layout }) => layout.routes[0].nodes.length),
      scales: [scales[0], scales[scales.length >> 1], scales.at(-1)],
    });
    expect(Math.max(...strays)).toBeLessThan(0.5);
  });

  test('closed designs have no geometric problem and no crossing', () => {
    for (const { name, layout } of converted.filter(({ expected }) => expected.closed)) {
      const track = new Track(layout);
      expect([name, geometricProblems(track), track.crossings]).toEqual([name, [], []]);
    }
  });

  test.each(['Floorhugger', '2159'])('the autopilot flies the closed designs at Toxic in %s', (physics) => {
    const runs = converted
      .filter(({ expected }) => expected.closed)
      .map(({ layout }) =>
        runRace(new Track(layout), { ...layout, play: { ...layout.play, physics, speedClass: 'Toxic' } }),
      );
    const finished = runs.filter((run) => run.finished);
    const clean = finished.filter(({ wallHits }) => wallHits === 0);
    report({ physics, flown: runs.length, finished: finished.length, withoutWallHit: clean.length });
    expect(finished.length / runs.length).toBeGreaterThanOrEqual(0.99);
    expect(clean.length / runs.length).toBeGreaterThanOrEqual(0.8);
  });
});
