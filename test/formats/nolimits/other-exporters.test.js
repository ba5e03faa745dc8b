import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { projectText } from '../../../src/formats/project/write-project.ts';
import { readInputs } from '../../../src/formats/recordings/inputs-csv.ts';
import { readLayout, writeLayout } from '../../../src/formats/registry.ts';
import { placeOnLap } from '../../../src/track/lap.ts';
import { CrossSection } from '../../../src/track/rings/cross-section.ts';
import { Track } from '../../../src/track/track.ts';
import { corpusBytes, describeCorpus } from '../../support/corpus.js';
import { layoutOf, routeThrough } from '../../support/layouts.js';
import { CSV_HEADER, circleRows, circleVertices, csvOf, nlElement } from '../curves/files.js';
import { farthestFromCentre, fineSections, strayOf } from '../curves/measure.js';
import { bankedOval, loopAndRoll, oval } from '../curves/shapes.js';
import { STADIUMS, splineOf, stadium } from '../curves/stadium.js';
import { bytesOf, fixture, refusal, textOf } from '../support.js';

const readCase = (name, options) => readLayout(name, fixture(`cases/${name}`), options);
const readText = (text) => readLayout('track.csv', bytesOf(text));
const lapOf = ({ layout }) => new Track(layout).lap;
const gapsOf = ({ layout }) => layout.routes[0].nodes.filter(({ jump, teleporter }) => jump || teleporter);
const circuitOf = (length) => ({ closed: true, length: expect.closeTo(length, 0) });
const exported = async (layout) => textOf((await writeLayout('out.csv', layout)).bytes);

/** Gives `change` the cells of each row under the header. */
function withRows(text, change) {
  const [header, ...rows] = text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  return csvOf([header, ...change(rows)]);
}

test.each(['front-is-zero.csv', 'rows-in-quotes.csv', 'straights-by-their-ends.csv'])(
  '%s is a circuit of 338.5 with no gap',
  async (name) => {
    const result = await readCase(name);
    expect(lapOf(result)).toMatchObject({ closed: true, length: expect.closeTo(338.5, 1) });
    expect([gapsOf(result), result.warnings]).toEqual([[], []]);
  },
);

describe('a spline whose fronts are zero', () => {
  const noFront = (cells) => cells.toSpliced(4, 3, 0, 0, 0);

  test.each([
    ['Left and Up', noFront],
    ['Left and a blank Up', (cells) => noFront(cells).slice(0, 10)],
    ['Left and no Up', (cells) => noFront(cells).toSpliced(10, 3, 0, 0, 0)],
    ['Left and an Up that is always +Y', (cells) => noFront(cells).toSpliced(10, 3, 0, 1, 0)],
  ])('keeps a loop and a roll, given %s', async (_, change) => {
    const { layout } = await readText(withRows(await exported(loopAndRoll()), (rows) => rows.map(change)));
    const { distance, degrees } = strayOf(layout, loopAndRoll());
    expect(distance).toBeLessThan(0.05);
    expect(degrees).toBeLessThan(1);
  });

  test('is refused, and not turned upside down, if its rows run backwards', async () => {
    const rows = circleRows(20, 60, 60).map(noFront).toReversed();
    const text = csvOf([CSV_HEADER, ...rows].map((cells) => cells.slice(1)));
    expect(await refusal(() => readText(text))).toMatch(/Left and Up; put them in travel order/);
  });
});

describe('rows that are quoted whole', () => {
  const table = [CSV_HEADER.map((name) => `"${name}"`), ...circleRows(20, 60, 60)];
  const quoted = (text, after = '') =>
    text.replace(/.+/g, (line) => `"${line.replaceAll('"', '""')}"${after}`);

  test.each([
    ['a header', quoted(csvOf(table))],
    ['commas', quoted(csvOf(table.slice(1), ','))],
    ['semicolons and decimal commas', quoted(csvOf(table.slice(1), ';').replaceAll('.', ','))],
    ['spaces', quoted(csvOf(table, ' '))],
    ['empty cells after them', quoted(csvOf(table), ';;')],
    ['remarks after them', quoted(csvOf(table), ',"checked"')],
    ['true minus signs', quoted(csvOf(table)).replaceAll('-', '−')],
    ['a code fence round them', `\`\`\`csv\n${quoted(csvOf(table))}\`\`\`\n`],
    ['a header that is not', csvOf(table.slice(0, 1)) + quoted(csvOf(table.slice(1)))],
    ['a title and no header', `My coaster 2\n${quoted(csvOf(table.slice(1)))}`],
  ])('read the same with %s', async (_, text) => {
    const [clean, saved] = await Promise.all([csvOf(table), text].map(readText));
    expect(projectText(saved.layout)).toBe(projectText(clean.layout));
  });

  test('are read in a table of inputs too, where a lone number keeps its decimal comma', () => {
    const { rows } = readInputs(bytesOf('"time,thrust"\n"0,0.5"\n"2,5",\n'));
    expect(rows).toMatchObject([{ time: 0, thrust: 0.5 }, { time: 2.5 }]);
  });
});

describe('straights that are given by their ends', () => {
  test('stay straight floor at any size, heading, slope, spacing and start', async () => {
    const shapes = fc.record(STADIUMS);
    const spacings = fc.constantFrom(0.1, 0.5, 1, 2, 3);
    const property = fc.asyncProperty(
      shapes,
      spacings,
      fc.nat(3),
      fc.boolean(),
      async (shape, spacing, start, repeats) => {
        const { at, byEnds, length, straights } = stadium(shape);
        const frames = byEnds(spacing).map(at);
        const result = await readText(
          splineOf([...frames.slice(start), ...frames.slice(0, start + Number(repeats))]),
        );
        expect([gapsOf(result), result.warnings]).toEqual([[], []]);
        expect(lapOf(result)).toMatchObject(circuitOf(length));
        expect(farthestFromCentre(straights, result.layout)).toBeLessThan(0.035);
      },
    );
    await fc.assert(property, { numRuns: 12 });
  });

  test('stay straight among rows that are unevenly spaced, whose curves stay curves', async () => {
    const { at, byEnds, evenly, length } = stadium({ straight: 200 });
    const distances = byEnds(2).filter((_, index) => index % 5 !== 3);
    const { layout } = await readText(splineOf(distances.map(at)));
    const points = evenly(0.7, length).map((distance) => at(distance).position);
    expect(farthestFromCentre(points, layout)).toBeLessThan(0.035);
  });

  test("are no jumps in Hoverline's own spline with rows left out", async () => {
    const text = withRows(await exported(bankedOval()), (rows) => rows.toSpliced(120, 200));
    expect(gapsOf(await readText(text))).toEqual([]);
  });

  test.each([
    ['lies lower', [0, -1, 0]],
    ['lies to the side', [1, 0, 0]],
  ])('are told from a gap whose landing %s', async (_, shift) => {
    const { at, byEnds } = stadium();
    const moved = (frame) => ({
      ...frame,
      position: frame.position.map((value, axis) => value + shift[axis]),
    });
    const frames = byEnds(1).map(at).slice(0, -30);
    const result = await readText(splineOf([frames[0], ...frames.slice(1).map(moved)]));
    expect(gapsOf(result)).toMatchObject([{ jump: true, position: [0, 0, 0] }]);
  });

  test.each([
    ['a circuit', () => oval({ 3: { jump: true } })],
    [
      'a straight of round lengths',
      () => routeThrough([[0, 0, 0], { position: [0, 0, 40], jump: true }, [0, 0, 50], [0, 0, 90]]),
    ],
  ])("are told from Hoverline's own level jump on %s", async (_, route) => {
    expect(gapsOf(await readText(await exported(layoutOf(route()))))).toHaveLength(1);
  });
});

test.each([1, 1.5])('a spline that passes its start by %f rows closes without a fold', async (rows) => {
  const { at, evenly, length } = stadium();
  const end = length + 2 * rows;
  const result = await readText(splineOf([...evenly(2, end - 2), end].map(at)));
  expect(lapOf(result)).toMatchObject(circuitOf(length));
  expect(result.warnings).toEqual([]);
});

test('a row that has lost the sign of its front is named', async () => {
  const rows = circleRows(20, 60, 60);
  const { warnings } = await readText(csvOf([CSV_HEADER, ...rows.with(0, rows[0].with(6, '1'))]));
  expect(warnings).toContainEqual(expect.stringMatching(/faces against the track.* line 2$/));
});

describe("an element's roll raises its right edge", () => {
  function tiltAt({ layout }, distance) {
    const { span, section } = placeOnLap(new Track(layout).lap, distance);
    return (Math.asin(new CrossSection().cut(span, section / span.sections).across[1]) * 180) / Math.PI;
  }

  test('in outward-bank.nlelem, unless flipped', async () => {
    const [plain, flipped] = await Promise.all(
      [false, true].map((flipBank) => readCase('outward-bank.nlelem', { flipBank })),
    );
    expect([tiltAt(plain, 50), tiltAt(flipped, 50)]).toEqual([expect.closeTo(-45, 0), expect.closeTo(45, 0)]);
    expect([plain.warnings, flipped.warnings]).toEqual([[expect.stringMatching(/out of its turns/)], []]);
  });

  test.each([
    [1, 0.5],
    [1, -0.5],
    [-1, 0.5],
    [-1, -0.5],
  ])('whichever way it turns (%i) and rolls (%f)', async (hand, roll) => {
    const mirrored = ([x, y, z]) => [hand * x, y, z];
    const vertices = circleVertices(20, roll).map((vertex) => ({
      ...vertex,
      ...Object.fromEntries(['position', 'arriving', 'leaving'].map((key) => [key, mirrored(vertex[key])])),
    }));
    const result = await readLayout('arc.nlelem', nlElement(vertices));
    expect(tiltAt(result, 20 * Math.PI)).toBeCloseTo((roll * 180) / Math.PI, 0);
    expect(result.warnings).toHaveLength(hand * roll < 0 ? 1 : 0);
  });
});

describeCorpus('the bank of real NoLimits files', () => {
  test.each(['crazy-mouse.nltrack', 'fvdweb-short.nl2elem'])('leans into the turns of %s', async (name) => {
    const { layout } = await readLayout(name, corpusBytes('nolimits', name));
    const leans = fineSections(layout, 1).map(([from, to]) => {
      const leftTurn = from.forward[0] * to.forward[2] - from.forward[2] * to.forward[0];
      return leftTurn * from.across[1];
    });
    expect(leans.reduce((sum, lean) => sum + lean)).toBeGreaterThan(0.01);
  });
});
