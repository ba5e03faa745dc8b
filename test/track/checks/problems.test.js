import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { EXAMPLES } from '../../../src/layout/examples.ts';
import { geometricProblems } from '../../../src/track/checks/geometric-problems.ts';
import { groundOf, supportsOf } from '../../../src/track/supports.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';

const problemsOf = (routes, weightless) => geometricProblems(new Track(layoutOf(...routes)), weightless);
const ring = (settings = () => ({}), radius = 60) =>
  routeThrough(
    circle(radius).map((position, i) => ({ position, ...settings(i) })),
    { closed: true },
  );
const straight = (...nodes) =>
  routeThrough(nodes.map(([z, settings]) => ({ position: [0, 0, z], ...settings })));
const bridge = (height, settings) => routeThrough(line([-30, height, 1], [30, height, 1]), settings);
const oblique = (network) => routeThrough(line([-30, 0, -30], [30, 0, 30]), { network });

test.each([
  [
    'fold',
    'warning',
    [ring(() => ({ shape: shapeOfWidth(20) }), 5)],
    [ring(() => ({ shape: shapeOfWidth(8) }), 5)],
  ],
  ['low-clearance', 'warning', [ring(), bridge(1.8)], [ring(), bridge(2.2)]],
  [
    'low-clearance',
    'warning',
    [ring(), routeThrough(line([0, -20, 5], [0, 20, 6]))],
    [ring(), routeThrough(line([5, -20, 5], [5, 20, 6]))],
  ],
  ['abrupt-roll', 'warning', [straight([0], [7, { tilt: 60 }])], [straight([0], [8, { tilt: 60 }])]],
  ['needs-maglock', 'warning', [ring(() => ({ tilt: 180 }))], [ring(() => ({ tilt: 180, maglock: true }))]],
  ['needs-maglock', 'warning', [ring(() => ({ tilt: 80 }))], [ring(() => ({ tilt: 70 }))]],
  ['coincident-nodes', 'warning', [straight([0], [20], [20], [40])], [straight([0], [20], [20.1], [40])]],
  [
    'unreachable-route',
    'warning',
    [ring(), routeThrough(line([-6, 0, 0], [-30, 0, 30]))],
    [ring(), routeThrough(line([-4, 0, 0], [-30, 0, 30]))],
  ],
  ['unreachable-route', 'warning', [ring(), routeThrough([[500, 0, 0]])], [ring()]],
  ['open-circuit', 'error', [{ ...ring(), closed: false }], [ring()]],
  ['impossible-crossing', 'error', [ring(), oblique('Rail')], [ring(), oblique('Street')]],
])('%s is raised once as a %s, and not by a near miss', (kind, severity, bad, nearMiss) => {
  const ofKind = (routes) => problemsOf(routes).filter((problem) => problem.kind === kind);
  expect(ofKind(bad)).toMatchObject([{ severity }]);
  expect(ofKind(nearMiss)).toEqual([]);
});

test('a problem names its route and node, and lies at its place', () => {
  const problems = problemsOf([ring(), straight([500], [520], [520], [540])]);
  expect(problems.find(({ kind }) => kind === 'coincident-nodes')).toMatchObject({
    route: 1,
    node: 1,
    position: [0, 0, 520],
  });
});

test('an impossible crossing says which pair and angle failed, and what would work', () => {
  const problem = problemsOf([straight([-40], [40]), oblique('Rail')]).find(
    ({ kind }) => kind === 'impossible-crossing',
  );
  expect(problem.message).toMatch(/Road and Rail .* 45°; cross right through at 68° to 112°, or run along/);
});

test('track without gravity needs no maglock', () => {
  expect(problemsOf([ring(() => ({ tilt: 180 }))], () => true)).toEqual([]);
});

test.each(EXAMPLES)('the example $name is a circuit with no problem', ({ file }) => {
  const { layout } = readProject(readFileSync(`public/examples/${file}`));
  expect(geometricProblems(new Track(layout))).toEqual([]);
});

test('supports reach the ground, and none stands on the track below', () => {
  const [low, high] = [straight([-40], [40]), routeThrough(line([-24, 10, 0], [48, 10, 0]))];
  const track = new Track(layoutOf(low, high));
  const posts = supportsOf(track).filter(({ span }) => span.route === high.id);
  expect(posts.map(({ top }) => Math.round(top[0]))).toEqual([-24, -12, 4, 16, 28, 40]);
  for (const { top, foot } of posts) expect(foot).toEqual([top[0], groundOf(track), top[2]]);
  expect(groundOf(track)).toBeLessThan(0);
});

test.each([
  [
    'Rail',
    [0, 0, 50],
    /at 90°, where route 1 ends on the floor of route 0; end it on the near edge.*junction, or cross/,
  ],
  ['Street', [0, 0, 80], /, where route 1 ends on the floor of route 0; .*, or make the T square, or cross/],
])('an impossible T of %s says that the route ends on the floor', (network, end, words) => {
  const stem = routeThrough([[30, 0, 50], end], { network, snapExit: false });
  const problems = problemsOf([straight([0], [200]), stem]);
  expect(problems.find(({ kind }) => kind === 'impossible-crossing').message).toMatch(words);
});

test('a lane that starts on the outer edge and lies in the infield is told which edge to take', () => {
  const lane = routeThrough([
    [-3, 0, 0],
    [20, 0, 20],
    [50, 0, 40],
  ]);
  expect(problemsOf([ring(), lane]).find(({ kind }) => kind === 'unreachable-route').message).toBe(
    'Route 1 starts at the left edge of route 0 without welding to it, as it lies across the floor from there, so no way round takes it; put its first node on the right edge, which faces the rest of it',
  );
});
