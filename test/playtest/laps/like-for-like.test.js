import { describe, expect, test } from 'vitest';
import { changeRoute, removeNodes } from '../../../src/edits/changes.ts';
import { insertNode } from '../../../src/edits/insert-node.ts';
import { reverseRoute, splitRoute } from '../../../src/edits/route-edits.ts';
import { encodeText } from '../../../src/formats/io/text.ts';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { projectText } from '../../../src/formats/project/write-project.ts';
import { findNode } from '../../../src/layout/lookup.ts';
import { aligner } from '../../../src/playtest/laps/compare.ts';
import { flyLap } from '../../../src/playtest/laps/lap.ts';
import { likeForLike } from '../../../src/playtest/laps/like-for-like.ts';
import { sampleAt } from '../../../src/playtest/laps/trace.ts';
import { survey } from '../../../src/playtest/survey.ts';
import { Track } from '../../../src/track/track.ts';
import { circuit, ovalPoints, ovalWithPit, randomCircuit, straight } from '../../sim/courses.js';
import { circle, line, routeThrough } from '../../support/layouts.js';

const nodeOf = (layout, index) => layout.routes[0].nodes.at(index);
const reopened = (layout) => readProject(encodeText(projectText(layout))).layout;
const startedAt = (layout, index) => ({ ...layout, start: nodeOf(layout, index).id });
const reversed = (layout, route = 0) => reverseRoute(layout, layout.routes[route]);
const inserted = (layout, index, fraction) =>
  insertNode(layout, new Track(layout).spans()[index], fraction).layout;

function moved(layout, index, by) {
  const [{ id, nodes }] = layout.routes;
  const position = nodes[index].position.map((value, axis) => value + by[axis]);
  return changeRoute(layout, id, { nodes: nodes.with(index, { ...nodes[index], position }) });
}

/** Seconds gained on the earlier layout at each sample of the present one's lap. */
function gainsOn(earlier, now) {
  const tracks = [now, likeForLike(earlier, now).layout].map((layout) => new Track(layout));
  const [own, other] = tracks.map((track) => flyLap(track, { speedClass: 'Zen', detailed: true }).trace);
  const align = aligner(...tracks.map(survey));
  return Array.from(own.channels.time, (time, at) => sampleAt(other, 'time', align(at * own.step)) - time);
}

const most = (gains) => Math.max(...gains.map(Math.abs));

const LAYOUTS = {
  'an oval': () => circuit(ovalPoints()),
  'a winding circuit': () => randomCircuit(3),
  'an open track': () => straight(),
  'two linked routes': () => {
    const oval = circuit(ovalPoints());
    return splitRoute(oval, findNode(oval, nodeOf(oval, 6).id)).layout;
  },
};

describe.each(Object.keys(LAYOUTS))('unchanged track gains nothing on %s', (name) => {
  const earlier = LAYOUTS[name]();

  test.each([
    ['start', (layout) => startedAt(layout, 2)],
    ['direction', reversed],
    ['direction', (layout) => startedAt(reversed(layout), 1)],
    ['start', (layout) => startedAt(inserted(layout, 1, 0.5), 2)],
  ])('after a change of %s (%#), also when both were stored', (changed, edit) => {
    const now = edit(earlier);
    for (const pair of [[earlier, now], [earlier, now].map(reopened)]) {
      const match = likeForLike(...pair);
      expect(match.changed).toBe(changed);
      expect(most(gainsOn(...pair))).toBeLessThan(0.02);
      // Otherwise the baseline would be flown again after every edit.
      expect(likeForLike(match.layout, pair[1]).layout).toBe(match.layout);
    }
  });
});

test('a longer corner loses its time in that corner, wherever the start is', () => {
  const earlier = circuit(ovalPoints());
  const now = reopened(startedAt(moved(earlier, 6, [0, 0, 30]), 2));
  const { nodes, distances } = survey(new Track(now)).landmarks;
  const gains = gainsOn(reopened(earlier), now);
  const gainAt = (index) => gains[Math.round(distances[nodes.indexOf(nodeOf(now, index).id)])];
  expect(Math.abs(gainAt(3))).toBeLessThan(0.05);
  expect(gainAt(10)).toBeLessThan(-0.5);
  expect(gains.at(-1)).toBeCloseTo(gainAt(12), 1);
});

test('an ordinary edit leaves the earlier layout as it is', () => {
  const earlier = ovalWithPit();
  for (const now of [moved(earlier, 0, [1, 0, 0]), inserted(earlier, 0, 0.5), reversed(earlier, 1)])
    expect(likeForLike(earlier, now)).toEqual({ layout: earlier, changed: null });
});

test('a stored layout takes the ids of the routes and nodes at its places, and of a start that was dragged', () => {
  const earlier = ovalWithPit();
  const now = reopened(moved(earlier, 0, [1, 0, 0]));
  const idsOf = ({ routes }) => routes.map(({ id, nodes }) => [id, nodes.map((node) => node.id)]);
  const { layout, changed } = likeForLike(reopened(earlier), now);
  expect([idsOf(layout), changed]).toEqual([idsOf(now), null]);
  expect(nodeOf(layout, 0).position).toEqual(nodeOf(earlier, 0).position);
});

test('a start that was deleted passes to the same node in both', () => {
  const earlier = circuit(circle(60));
  const now = removeNodes(earlier, [nodeOf(earlier, 0).id]);
  expect(likeForLike(earlier, now).layout.start).toBe(nodeOf(earlier, 1).id);
});

test('a start on track that the earlier layout lacks compares with nothing', () => {
  const earlier = circuit(circle(60));
  const other = routeThrough(line([300, 0, 0], [300, 0, 200], 3));
  expect(
    likeForLike(earlier, { ...earlier, routes: [...earlier.routes, other], start: other.nodes[0].id }),
  ).toBeNull();
});
