import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { LapMarkings } from '../../../src/gpu/track/lap-markings.ts';
import { PATCH, padPiecesOf } from '../../../src/gpu/track/patches.ts';
import { createNode } from '../../../src/layout/create.ts';
import { findStart } from '../../../src/layout/lookup.ts';
import { PAD_BOX } from '../../../src/track/fittings/pads.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, layoutOf, line, routeThrough } from '../../support/layouts.js';

function follow(markings, track) {
  const start = findStart(track.layout);
  markings.follow(track, start && track.spanFrom(start.node.id));
  return markings;
}

const withRoute = (layout, index, change) => ({
  ...layout,
  routes: layout.routes.with(index, { ...layout.routes[index], ...change }),
});
const raised = (node) => ({ ...node, position: node.position.with(1, node.position[1] + 1) });

/** A circuit, with a lane from its far side that can close the lap when the circuit is opened. */
function withLane() {
  const lane = [
    [156.5, 0, 0],
    [120, 0, -20],
    [40, 0, -20],
    [3.5, 0, 10],
  ];
  return layoutOf(routeThrough(circle(80, 24), { closed: true }), routeThrough(lane));
}

const EDITS = {
  raise: ({ nodes }, i) => ({ nodes: nodes.with(i, raised(nodes[i])) }),
  remove: ({ nodes }, i) => ({ nodes: nodes.length > 2 ? nodes.toSpliced(i, 1) : nodes }),
  jump: ({ nodes }, i) => ({ nodes: nodes.with(i, { ...nodes[i], jump: !nodes[i].jump }) }),
  close: ({ closed }) => ({ closed: !closed }),
  extend: ({ nodes }) => {
    const [before, last] = nodes.slice(-2).map(({ position }) => position);
    return { nodes: [...nodes, createNode(last.map((value, axis) => 2 * value - before[axis]))] };
  },
};

test('after any edits, the markings are those of a track built afresh', () => {
  const edit = fc.tuple(fc.constantFrom('start', ...Object.keys(EDITS)), fc.nat(1), fc.nat(99));
  const described = ({ pieces, finish }) => [
    pieces.map(({ span, section, start, patch }) => [span.alive, span.from.id, section, start, patch]),
    finish && [finish.span.alive, finish.span.from.id, finish.section],
  ];
  fc.assert(
    fc.property(fc.array(edit, { minLength: 4, maxLength: 10 }), (edits) => {
      let layout = withLane();
      const track = new Track(layout);
      const markings = follow(new LapMarkings(), track);
      for (const [name, index, pick] of edits) {
        const route = layout.routes[index];
        const node = pick % route.nodes.length;
        layout =
          name === 'start'
            ? { ...layout, start: route.nodes[node].id }
            : withRoute(layout, index, EDITS[name](route, node));
        track.update(layout);
        expect(described(follow(markings, track))).toEqual(
          described(follow(new LapMarkings(), new Track(layout))),
        );
      }
    }),
    { numRuns: 30 },
  );
});

test('an edit away from the grid and the junctions does not walk the lap', () => {
  const layout = withLane();
  const track = new Track(layout);
  expect(track.junctions).toHaveLength(2);
  const markings = follow(new LapMarkings(), track);
  const lap = vi.spyOn(track, 'lap', 'get');
  const raise = (node) => {
    track.update(withRoute(track.layout, 0, EDITS.raise(track.layout.routes[0], node)));
    follow(markings, track);
  };
  raise(6);
  expect(lap).not.toHaveBeenCalled();
  raise(22);
  expect(lap).toHaveBeenCalled();
});

test('the grid moves when a jump is put between it and the line', () => {
  const layout = layoutOf(routeThrough(circle(30, 200), { closed: true }));
  const track = new Track(layout);
  const markings = follow(new LapMarkings(), track);
  const front = () => markings.pieces[0].span.from.id;
  const before = front();
  track.update(withRoute(layout, 0, EDITS.jump(layout.routes[0], 197)));
  follow(markings, track);
  expect(front()).not.toBe(before);
});

test('a slot is whole where it lies across a node', () => {
  const track = new Track(layoutOf(routeThrough(line([0, 0, 0], [0, 0, 60], 31))));
  const pieces = follow(new LapMarkings(), track).pieces.filter(({ patch }) => patch.kind === PATCH.SLOT + 1);
  expect(pieces.map(({ span }) => span.index)).toEqual([14, 15]);
  expect(pieces.map(({ start }) => start)).toEqual([expect.closeTo(-2.6), expect.closeTo(-0.6)]);
});

test("2280's pad covers as many short sections as its length, and no tile twice", () => {
  const piecesOf = (pads, solid) => {
    const route = routeThrough([{ position: [0, 0, 0], pads }, [0, 0, 20]]);
    return padPiecesOf(new Track({ ...layoutOf(route), sectionLength: 0.1 }).spans()[0], solid);
  };
  const one = [{ at: 0.5, side: 'left' }];
  expect(piecesOf(one, false)).toHaveLength(1);
  expect(piecesOf(one, true)).toHaveLength(Math.ceil(PAD_BOX.length / 0.1));
  const everyTile = Array.from({ length: 200 }, (_, i) => ({ at: (i + 0.5) / 200 }));
  expect(piecesOf(everyTile, true)).toHaveLength(400);
});
