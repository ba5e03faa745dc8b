// What Simplify and Smooth both promise, on layouts of every kind.
import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refine } from '../../../src/edits/refine/refine.ts';
import { readLayout } from '../../../src/formats/registry.ts';
import { NODE_FLAGS } from '../../../src/layout/layout.ts';
import { simplifyNodes, smoothNodes } from '../../../src/library/node-edits.ts';
import { Chance } from '../../../src/math/chance.ts';
import { Track } from '../../../src/track/track.ts';
import { corpusBytes, corpusNames, describeCorpus } from '../../support/corpus.js';
import { circle, layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { allOf, expectKept } from './support.js';

const BOTH = ['simplify', 'smooth'];
const RUNS = Number(process.env.HOVERLINE_RUNS ?? 16);

function check(how, layout, ids, tolerance) {
  const result = refine(how, layout, ids, tolerance);
  // The figure that the designer is shown.
  expect(expectKept(layout, result.layout, ids, tolerance)).toBeLessThan(1.03 * result.moved + 0.01);
  return result;
}

async function checkFile(name, bytes, tolerance) {
  const { layout } = await readLayout(name, bytes);
  return BOTH.map((how) => check(how, layout, allOf(layout), tolerance));
}

/** A wavy circuit or road with runs of flags, widths and pads, perhaps a roll, a link and a lane. */
function madeUp(seed) {
  const chance = new Chance(seed);
  const [often, upTo] = [(share) => chance.share() < share, (most) => most * chance.share()];
  const [count, jitter, wave, hill] = [
    24 + Math.floor(upTo(40)),
    often(0.5) ? upTo(0.15) : 0,
    upTo(8),
    upTo(4),
  ];
  let [held, turns] = [{}, 0];
  const points = Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const radius = 45 + wave * Math.sin(3 * angle);
    const flag = NODE_FLAGS[Math.floor(upTo(NODE_FLAGS.length))];
    const gap = (flag === 'jump' || flag === 'teleporter') && { [flag]: often(0.1) };
    if (!gap && often(0.08)) held = { ...held, [flag]: !held[flag] };
    if (often(0.05))
      held = { ...held, shape: shapeOfWidth(3 + upTo(4)), interpolation: often(0.5) ? 'quadIn' : 'linear' };
    if (often(0.01)) turns += 360;
    const position = [radius * Math.cos(angle), hill * Math.sin(2 * angle), radius * Math.sin(angle)];
    return {
      ...held,
      ...gap,
      position: position.map((value) => value + jitter * chance.deviate()),
      tilt: turns + 4 * hill * Math.cos(angle) + 10 * jitter * chance.deviate(),
      pads: often(0.15) ? [{ at: upTo(1), side: often(0.5) ? 'left' : 'both', kind: 'speed' }] : [],
    };
  });
  const tail = often(0.3) && routeThrough(points.splice(count >> 1));
  const head = routeThrough(points, tail ? { link: tail.id } : { closed: often(0.8) });
  const routes = tail ? [head, { ...tail, link: head.id }] : [head];
  if (often(0.4)) routes.push(routeThrough(line([42, 0, 0], [-42, 0, 0], 12)));
  if (often(0.3)) routes.push(routeThrough(line([30, 0, -70], [30, 0, 70], 20)));
  if (often(0.3))
    routes.push(
      routeThrough(
        points
          .slice(3, 12)
          .map(({ position: [x, y, z] }) => ({ position: [1.11 * x, y, 1.11 * z], sideConnect: true })),
      ),
    );
  const layout = layoutOf(...routes);
  return { ...layout, start: often(0.5) ? head.nodes[5].id : null };
}

const SELECTIONS = {
  all: (ids) => ids,
  'one node': (ids, chance) => [ids[Math.floor(chance.share() * ids.length)]],
  'across the seam': (_, __, { routes: [{ nodes }] }) =>
    [...nodes.slice(-6), ...nodes.slice(0, 6)].map(({ id }) => id),
  scattered: (ids, chance) => [ids[0], ...ids.slice(1).filter(() => chance.share() < 0.7)],
};

test.each(BOTH)('%s keeps its promises for any selection of any layout', (how) => {
  let changed = 0;
  const cases = [
    fc.nat(),
    fc.constantFrom(...Object.keys(SELECTIONS)),
    fc.constantFrom(0.03, 0.1, 0.25, 1, 4),
  ];
  fc.assert(
    fc.property(...cases.map((each) => fc.noShrink(fc.noBias(each))), (seed, selection, tolerance) => {
      const layout = madeUp(seed);
      const ids = SELECTIONS[selection](allOf(layout), new Chance(seed + 1), layout);
      changed += check(how, layout, ids, tolerance).layout !== layout;
    }),
    { numRuns: RUNS },
  );
  expect(changed).toBeGreaterThan(RUNS / 2);
});

test.each(readdirSync('public/examples'))('%s loses nodes and wobbles, and nothing else', async (name) => {
  const [simpler, smoother] = await checkFile(name, readFileSync(`public/examples/${name}`), 0.5);
  expect(simpler.nodesAfter).toBeLessThan(simpler.nodesBefore);
  expect(smoother.moved).toBeGreaterThan(0);
});

const CASES = readdirSync('test/fixtures/cases').filter((name) =>
  /^(?!cinder-[^p]).*\.(json|trm|nlelem)$/.test(name),
);

test.each(CASES)('the case %s is kept', (name) =>
  checkFile(name, readFileSync(`test/fixtures/cases/${name}`), 1),
);

describeCorpus('real tracks are kept', () => {
  test.each([['ballisticng/trm'], ['nolimits'], ['circuits']])('in %s', async (folder) => {
    const names = corpusNames(folder).filter((name) => /(\.trm|\.nl\w+|-track\.csv)$/.test(name));
    expect(names).not.toEqual([]);
    for (const name of names) {
      const [{ nodesBefore, nodesAfter }] = await checkFile(name, corpusBytes(folder, name), 0.25);
      expect(nodesAfter).toBeLessThan(nodesBefore);
    }
  });
});

test.each(BOTH)('%s leaves the run-up to a jump and its landing as they are', (how) => {
  const points = line([0, 0, 0], [0, 0, 240], 61).map(([, , z], index) => ({
    position: [0, index % 2 ? 0.1 : 0, z],
    jump: index === 30,
  }));
  const layout = layoutOf(routeThrough(points));
  const [before, after] = [layout, check(how, layout, allOf(layout), 1).layout].map(
    ({ routes }) => routes[0].nodes,
  );
  const near = (nodes) => nodes.map(({ position }) => position).filter(([, , z]) => z >= 100 && z <= 144);
  expect(near(after)).toEqual(near(before));
  expect(after).not.toEqual(before);
});

test.each(BOTH)('%s makes no junction where an end was just out of reach', (how) => {
  const dented = line([0, 0, -60], [0, 0, 60], 13).map(([x, y, z]) => [z === 0 ? -0.6 : x, y, z]);
  const layout = layoutOf(routeThrough(dented), routeThrough(line([4.7, 0, 0], [60, 0, 0])));
  expect(new Track(layout).junctions).toEqual([]);
  check(how, layout, allOf(layout), 1);
});

test.each([simplifyNodes, smoothNodes])('the library checks the arguments of %o', (edit) => {
  const layout = layoutOf(
    routeThrough(circle(40), { closed: true }),
    routeThrough([]),
    routeThrough([[0, 9, 0]]),
  );
  const ids = allOf(layout);
  expect(() => edit(layout, [], 1)).toThrow('no nodes were given');
  expect(() => edit(layout, [-1], 1)).toThrow('no node with the id -1');
  for (const tolerance of [0, -1, 101, Number.NaN])
    expect(() => edit(layout, ids, tolerance)).toThrow('from 0.001 to 100');
  for (const tolerance of ['1', undefined])
    expect(() => edit(layout, ids, tolerance)).toThrow('must be a number');
  expect(edit(layout, ids, 0.001)).toBe(layout);
  expect(edit(layout, ids, 100).routes[0].nodes.length).toBeGreaterThanOrEqual(3);
});
