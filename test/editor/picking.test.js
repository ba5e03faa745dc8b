import fc from 'fast-check';
import { expect, test } from 'vitest';
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { splinePress } from '../../src/editor/clicks.ts';
import { nodesNear } from '../../src/editor/nodes-in-view.ts';
import { pickNode, placeUnder } from '../../src/editor/picking.ts';
import { findNode, placesOf } from '../../src/layout/lookup.ts';
import { Track } from '../../src/track/track.ts';
import { line, routeThrough } from '../support/layouts.js';
import { busyLayout, editsOf } from '../track/random-edits.js';
import { openEditor, pointerAt, viewFrom } from './support.js';

const between = (min, max) => fc.noBias(fc.integer({ min, max }));
const point = (reach) => fc.tuple(...[0, 1, 2].map(() => between(-reach, reach)));

/** With a lone node, and a route whose nodes lie on another's, so that only the order decides. */
function crowded() {
  const layout = busyLayout();
  const twin = routeThrough(line([70, 0, 20], [100, 0, 20], 4));
  return { ...layout, routes: [...layout.routes, twin, routeThrough([[5, 3, 5]])] };
}

/** An orthographic camera may stand far beyond what it shows. */
const glance = fc.record({
  from: point(150),
  target: point(60),
  orthographicHeight: fc.constantFrom(null, null, 30, 400),
  beyond: fc.constantFrom(0, 0, 500),
  node: between(0, 99),
  dx: between(-16, 16),
  dy: between(-16, 16),
});

function pointerOf(layout, { from, target, orthographicHeight, beyond, node, dx, dy }) {
  const nodes = layout.routes.flatMap((route) => route.nodes);
  const forward = target.map((value, axis) => value - from[axis] + 0.5);
  const position = from.map((value, axis) => value + (orthographicHeight ? beyond : 0) * forward[axis]);
  const view = viewFrom(position, target, { forward, orthographicHeight });
  return pointerAt(view, nodes[node % nodes.length]?.position ?? target, dx, dy);
}

test('after any edits, the index finds the node that a look at every node finds', () => {
  let hits = 0;
  const glances = fc.array(glance, { minLength: 30, maxLength: 30 });
  const property = fc.property(editsOf(crowded()), glances, (layouts, tried) => {
    const track = new Track();
    for (const layout of layouts) {
      track.update(layout);
      for (const pointer of tried.map((each) => pointerOf(layout, each))) {
        const [node, place] = [pickNode(layout, pointer), placeUnder(track, pointer)];
        expect(place?.node).toBe(node);
        expect(place?.nodeIndex).toBe(node && findNode(layout, node.id).nodeIndex);
        if (node) hits++;
      }
    }
  });
  fc.assert(property, { numRuns: Number(process.env.HOVERLINE_RUNS ?? 40) });
  expect(hits).toBeGreaterThan(1000);
});

test('whatever is clicked or boxed, the session has the true places of its selection', () => {
  const mode = fc.constantFrom('replace', 'add', 'remove', 'range');
  const gestures = fc.array(fc.tuple(glance, mode, fc.boolean()), { minLength: 20, maxLength: 20 });
  const property = fc.property(gestures, (made) => {
    const { session, tools } = openEditor(crowded());
    for (const [each, how, boxed] of made) {
      const start = pointerOf(session.layout, each);
      const press = splinePress({ session, tools }, start, boxed && how === 'replace' ? 'add' : how);
      if (boxed) press.drag().move({ ...start, x: start.x + 200, y: start.y - 150 });
      else press.click();
      expect(session.selectedNodes).toEqual(placesOf(session.layout, session.selection.nodes));
    }
  });
  fc.assert(property, { numRuns: 10 });
});

test('a click among 10,000 nodes looks at only a few', () => {
  const track = new Track(circuitOf(40_000, 4));
  const { position } = track.layout.routes[0].nodes[7000];
  const view = viewFrom(position.with(1, 80).with(0, position[0] + 40), position);
  const near = nodesNear(track, pointerAt(view, position), 11).map(({ nodeIndex }) => nodeIndex);
  expect(near).toContain(7000);
  expect(near.length).toBeLessThan(8);
});
