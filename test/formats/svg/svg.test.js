import { expect, test } from 'vitest';
import { readLayout } from '../../../src/formats/registry.ts';
import { drawingOfSvg } from '../../../src/formats/svg/read-svg.ts';
import { Track } from '../../../src/track/track.ts';
import { bytesOf, refusal } from '../support.js';

const NAMESPACES =
  'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ' +
  'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"';
const svg = (body, root = 'viewBox="0 0 200 100"') => `<svg ${NAMESPACES} ${root}>\n${body}\n</svg>`;
const linesOf = (...parts) => drawingOfSvg(svg(...parts)).lines;

/** On the page, where Y runs down. */
const pointsOf = ({ points }) =>
  points.map(({ position: [x, north] }) => [x, -north].map((value) => Math.round(value * 1e6) / 1e6 + 0));
const only = (...parts) => {
  const lines = linesOf(...parts);
  expect(lines).toHaveLength(1);
  return pointsOf(lines[0]);
};
const path = (data) => only(`<path d="${data}"/>`);
const flat = (...parts) => only(...parts).flat();

const boxOf = (points) =>
  [Math.min, Math.max].flatMap((pick) => [0, 1].map((axis) => pick(...points.map((point) => point[axis]))));
const near = (values) => values.map((value) => expect.closeTo(value, 1));

test('straights have only their ends, whether absolute, relative or implied', () => {
  for (const data of [
    'M10 20L50 20 50 60H10V30',
    'm10 20 40 0 0 40h-40v-30',
    'M1e1,20l40-0l0,.4e2H10,10v-30',
  ])
    expect([...new Set(path(data).map(String))]).toEqual(['10,20', '50,20', '50,60', '10,60', '10,30']);
});

test.each([
  ['M0 0C0 40 40 40 40 0S80-40 80 0', 'm0 0c0 40 40 40 40 0s40-40 40 0', [0, -30, 80, 30]],
  ['M0 0Q20 40 40 0T80 0', 'm0 0q20 40 40 0t40 0', [0, -20, 80, 20]],
  ['M0 0A20 10 0 0 0 40 0A20 10 0 0 1 80 0', 'm0 0a20 10 0 0040 0 20 10 0 0140 0', [0, -10, 80, 10]],
  // Radii that are too small grow, and the second arc goes the long way.
  ['M0 0A1 1 0 0 1 20 0A10 10 0 1 0 30-10', 'm0 0a1 1 0 0 1 20 0a10 10 0 1 0 10-10', [0, -10, 40, 10]],
])('the curve %s', (absolute, relative, box) => {
  expect(boxOf(path(absolute))).toEqual(near(box));
  expect(path(relative)).toEqual(path(absolute));
});

test('each stroke of the pen is a line, and one that follows a Z starts where that closed', () => {
  const lines = linesOf('<path id="a" d="M0 0h10v10z l-5 0 M50 50 M60 60h5"/>');
  expect(lines.map((line) => [line.name, line.closed, pointsOf(line).flat()])).toEqual([
    ['a', true, [0, 0, 10, 0, 10, 10]],
    ['a', false, [0, 0, -5, 0]],
    ['a', false, [60, 60, 65, 60]],
  ]);
});

test.each([
  ['<rect x="10" y="20" width="50%" height="30" rx="5"/>', true, [15, 20], [10, 20, 110, 50]],
  ['<rect width="1in" height="20" ry="50"/>', true, [48, 0], [0, 0, 96, 20]],
  ['<circle cx="50" cy="40" r="30"/>', true, [80, 40], [20, 10, 80, 70]],
  ['<ellipse rx="30" ry="10"/>', true, [30, 0], [-30, -10, 30, 10]],
  ['<polygon points="0,0 30,0 30,20"/>', true, [0, 0], [0, 0, 30, 20]],
  ['<polyline points="5 0, 30 0, 30 20"/>', false, [5, 0], [5, 0, 30, 20]],
  ['<line x1="1" y1="2" x2="30" y2="-4"/>', false, [1, 2], [1, -4, 30, 2]],
])('the shape %s', (shape, closed, start, box) => {
  const [line] = linesOf(shape);
  expect([line.closed, pointsOf(line)[0], boxOf(pointsOf(line))]).toEqual([closed, start, near(box)]);
});

const STEP = '<path id="step" d="M0 0H10V20"/>';

test.each([
  ['translate(5)', [5, 0, 15, 0, 15, 20]],
  ['scale(-1, 2)', [0, 0, -10, 0, -10, 40]],
  ['rotate(90 10 0)', [10, -10, 10, 0, -10, 0]],
  ['skewX(45)', [0, 0, 10, 0, 30, 20]],
  ['skewY(45)', [0, 0, 10, 10, 10, 30]],
  ['matrix(0 1 1 0 3 4)', [3, 4, 3, 14, 23, 14]],
  ['translate(100,0)\n scale(2)', [100, 0, 120, 0, 120, 40]],
])('the transform %s', (transform, points) => {
  expect(flat(`<g transform="${transform}">${STEP}</g>`)).toEqual(points);
});

test('an inner transform acts first, and an arc is stretched with the rest', () => {
  const nested = `<g transform="translate(100)"><a><g transform="scale(2)">${STEP}</g></a></g>`;
  expect(flat(nested)).toEqual([100, 0, 120, 0, 120, 40]);
  expect(boxOf(only('<circle r="10" transform="rotate(90) scale(3 1)"/>'))).toEqual(near([-10, -30, 10, 30]));
});

test('clones, symbols and nested drawings lie where they are shown', () => {
  const clone = '<use xlink:href="#step" x="5" transform="scale(2)"/>';
  expect(flat(`<defs>${STEP}</defs>${clone}`)).toEqual([10, 0, 30, 0, 30, 40]);
  const symbol = `<symbol id="s" viewBox="0 0 10 20">${STEP}</symbol><use href="#s" width="60" height="40"/>`;
  expect(flat(symbol)).toEqual([20, 0, 40, 0, 40, 40]);
  const inner = `<svg y="1" width="60" height="40" viewBox="0 0 10 20" preserveAspectRatio="none">${STEP}</svg>`;
  expect(flat(inner)).toEqual([0, 1, 60, 1, 60, 41]);
  const page = 'width="40mm" height="20mm" viewBox="0 0 20 20"';
  expect(flat(STEP, page)).toEqual([0, 0, 10, 0, 10, 20]);
  expect(flat(STEP, `${page} preserveAspectRatio="none"`)).toEqual([0, 0, 10, 0, 10, 10]);
});

test('what is not shown is no line, and a clone of another file is not followed', () => {
  const unseen = [
    'defs',
    'clipPath',
    'mask',
    'marker',
    'pattern',
    'symbol',
    'g style="fill:red; display: none"',
  ];
  const body = unseen.map((tag) => `<${tag}><circle r="90"/></${tag.split(' ')[0]}>`).join('');
  const { lines, guesses } = drawingOfSvg(svg(`${body}<use href="other.svg#step"/>${STEP}`));
  expect(lines.map(({ name }) => name)).toEqual(['step']);
  expect(guesses.map(({ text }) => text)).toEqual(['What the drawing hides is left out']);
});

test("a line has the name that its author sees, and an Illustrator's entities are read", () => {
  const named =
    '<path id="p1" inkscape:label="Pit &lt;b&gt;" d="M0 0h9"/><path d="M0 0h9"><title> Lap </title></path>';
  expect(linesOf(named).map(({ name }) => name)).toEqual(['Pit <b>', 'Lap']);
  const prologue = '<?xml version="1.0"?>\n<!DOCTYPE svg [<!ENTITY ns_svg "http://www.w3.org/2000/svg">]>\n';
  expect(drawingOfSvg(`${prologue}<svg xmlns="&ns_svg;">${STEP}</svg>`).lines).toHaveLength(1);
});

/** Twice the area that it encloses seen from above, positive if it runs clockwise. */
function clockwiseArea({ routes: [{ nodes }] }) {
  return nodes.reduce((area, { position: [x, , z] }, index) => {
    const [nextX, , nextZ] = nodes[(index + 1) % nodes.length].position;
    return area + nextX * z - x * nextZ;
  }, 0);
}

test('the track looks from above as the drawing does, and its backdrop is not the track', async () => {
  // Clockwise on the page, and wider at its top.
  const lap = '<path d="M40 10H160Q190 10 170 35L125 80Q100 100 75 80L30 35Q10 10 40 10Z"/>';
  const file = bytesOf(svg(`<rect width="100%" height="100%" fill="#fff"/>${lap}`));
  const { layout, source } = await readLayout('lap.txt', file, { length: 900, byContent: true });
  expect([source.line.path, source.line.paths.length]).toEqual([1, 2]);
  expect(new Track(layout).lap).toMatchObject({ closed: true, length: expect.closeTo(900, 0) });
  expect(clockwiseArea(layout)).toBeGreaterThan(0);
  const places = layout.routes[0].nodes.map(({ position: [x, , z] }) => [x, z]);
  const [west, south, , north] = boxOf(places);
  expect(places.find(([x]) => x === west)[1]).toBeGreaterThan((south + north) / 2);
});

const LAP = 'M40 20H160Q190 20 170 40L125 75Q100 95 75 75L30 40Q10 20 40 20Z';
const taken = async (body) => {
  const { paths, path } = (await readLayout('a.svg', bytesOf(svg(body)))).source.line;
  return paths[path];
};

test.each([
  ['a rounded fill', `<rect width="200" height="100" rx="9"/><path id="lap" stroke="red" d="${LAP}"/>`],
  [
    'a badge',
    `<g style="stroke:#000"><circle cx="100" cy="50" r="99" stroke="none"/><path id="lap" d="${LAP}"/></g>`,
  ],
  ['a border of many points', `<path d="M0 0H90H200V50V100H0V0Z"/><path id="lap" d="${LAP}"/>`],
  ['a border, when it is a fill', `<rect width="200" height="100" stroke="red"/><path id="lap" d="${LAP}"/>`],
  ['a mark within it, when it is a fill', `<path id="lap" d="${LAP}"/><path stroke="red" d="M90 30h20"/>`],
  [
    'a layer that its class hides',
    `<style>/* a{} */.st0,.b{fill:red;display:none;}.c{display:none}</style>
    <g class="x st0"><circle r="99"/></g><path id="lap" class="c" style="display:inline" d="${LAP}"/>`,
  ],
])('the track is taken before %s', async (_, body) => {
  expect((await taken(body)).name).toBe('lap');
});

test('sectors that meet end to end are one circuit, whichever way each was drawn', async () => {
  const sectors = ['M40 20H160Q190 20 170 40', 'M75 75Q100 95 125 75L170.02 40', 'M75 75L30 40Q10 20 40 20'];
  const body = [...sectors, 'M40 20v-9'].map((data) => `<path d="${data}"/>`).join('');
  const { length } = await taken(`<path d="${LAP}"/>`);
  expect(await taken(body)).toEqual({
    name: '3 strokes joined',
    closed: true,
    length: expect.closeTo(length, 0),
  });
  expect(linesOf(body).map(({ closed }) => closed)).toEqual([false, false, false, false, true]);
});

test('strokes make an open track too, but an arrow on its end is no part of it', () => {
  const names = (last) => linesOf(`<path d="M0 0H90"/><path d="${last}"/>`).map(({ name }) => name);
  expect(names('M90 0q50 0 50 70')).toEqual(['', '', '2 strokes joined']);
  expect(names('M90 0l-5 5')).toEqual(['', '']);
});

test("a plotter's separate segments are one circuit too", () => {
  const at = (i) => [Math.cos, Math.sin].map((of) => (0.013 + 40 * of((i * Math.PI) / 1250)).toFixed(3));
  const segments = Array.from({ length: 2500 }, (_, i) => `<path d="M${at(i)}L${at(i + 1)}"/>`);
  expect(linesOf(segments.join('')).at(-1)).toMatchObject({ name: '2500 strokes joined', closed: true });
});

const doubling = Array.from(
  { length: 40 },
  (_, at) => `<g id="g${at + 1}"><use href="#g${at}"/><use href="#g${at}"/></g>`,
);

test.each([
  ['<html/>', 'this is not an SVG'],
  [svg('<text>Hello</text>'), 'this SVG has no path or shape to follow'],
  [svg('<image href="a.png"/>'), 'it holds a picture'],
  [svg(`<g display="none">${STEP}</g>`), 'every path in this SVG is hidden'],
  [svg('<path d="M0 0 L10 x"/>'), 'line 2: the path cannot be read'],
  [svg('<path d="M0 0 L1e999 0"/>'), "line 2: the path's numbers are too large"],
  [svg(`<g transform="rotate(30deg)">${STEP}</g>`), 'line 2: the transform "rotate(30deg)" cannot be read'],
  [svg('<g id="a"><use href="#a"/></g>'), 'groups and clones lie more than 100 deep'],
  [svg(`<defs><g id="g0"/>${doubling.join('')}</defs><use href="#g40"/>`), 'elements are too many'],
  [svg(`<path d="M0 0${'h1v1'.repeat(30_000)}"/>`), '60,000 path segments are too many'],
  [svg(STEP).slice(0, -12), 'the file is cut short'],
])('refusal %#', async (text, message) => {
  expect(await refusal(() => readLayout('a.svg', bytesOf(text)))).toContain(message);
});
