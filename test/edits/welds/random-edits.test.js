// Hosts are edited at random, and every lane stays welded or is reported. HOVERLINE_RUNS sets the number of layouts.
import { expect, test } from 'vitest';
import { changeNodes, removeNodes } from '../../../src/edits/changes.ts';
import { mirrorNodes, moveNodes, rotateNodes, scaleNodes, WIDTH } from '../../../src/edits/group-edits.ts';
import { insertNode } from '../../../src/edits/insert-node.ts';
import { layPiece } from '../../../src/edits/lay-piece.ts';
import { DEFAULT_PIECES, PIECE_KINDS } from '../../../src/edits/piece-paths.ts';
import { reverseRoute } from '../../../src/edits/route-edits.ts';
import { insertPiece } from '../../../src/edits/set-pieces.ts';
import { weldEnd } from '../../../src/edits/welds/edge.ts';
import { Track } from '../../../src/track/track.ts';
import { randomFrom } from '../../support/compass.js';
import { circle, layoutOf, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { fitOf, laneBeside, placesIn, sessionOn } from './support.js';

const RUNS = Number(process.env.HOVERLINE_RUNS ?? 12);
const CHAINED = 6;

/** A hilly, banked circuit with a lane on each side, and a lane on the first of those. */
function layoutWithLanes({ between, chance, pick }) {
  const [hills, banks] = [pick([0, 3, 6]), pick([0, 10, 25])];
  const shape = shapeOfWidth(pick([4, 6, 10]));
  const nodes = circle(between(70, 130), pick([10, 13, 16])).map(([x, , z]) => ({
    position: [x + between(-6, 6), between(-hills, hills), z + between(-6, 6)],
    tilt: between(-banks, banks),
    shape,
  }));
  let layout = layoutOf(routeThrough(nodes, { closed: true }));
  const addLane = (host, index, sections, side) => {
    const track = new Track(layout);
    const span = track.spansOf(layout.routes[host].id)[index];
    const out = between(7, 14);
    // Half are as the Draw tool leaves them, and half as a file may have them: near the edge, and not aimed.
    const drawn = chance(0.5);
    const end = () => (drawn ? 0 : between(-1, 2.5));
    const middle = Array(pick(host === 0 ? [2, 3, 4] : [1, 2])).fill(out);
    const ring = { span, section: Math.floor(between(0, host === 0 ? span.sections : 3)) };
    const lane = laneBeside(ring, sections, side, [end(), ...middle, end()]);
    layout = { ...layout, routes: [...layout.routes, lane] };
    for (const which of drawn ? ['entrance', 'exit'] : [])
      layout = weldEnd(track, layout, lane.id, which).layout;
  };
  const sides = pick([
    ['left', 'right'],
    ['right', 'left'],
  ]);
  const start = Math.floor(between(0, nodes.length));
  addLane(0, start, Math.round(between(60, 80)), sides[0]);
  addLane(0, (start + pick([1, 5])) % nodes.length, Math.round(between(40, 70)), sides[1]);
  addLane(1, 1, 25, sides[0]);
  return layout;
}

const adding = (key, amount) => (layout, places) =>
  changeNodes(layout, places, (node) => ({ [key]: node[key] + amount }));

/** Each makes an edit of some nodes from a number between −1 and 1, which a large edit has several times over. */
const EDITS = {
  move: (amount, random) => {
    const angle = random.between(0, 2 * Math.PI);
    return (layout, places) =>
      moveNodes(layout, places, [4 * amount * Math.cos(angle), 0, 4 * amount * Math.sin(angle)]);
  },
  raise: (amount) => (layout, places) => moveNodes(layout, places, [0, 3 * amount, 0]),
  rotate: (amount) => (layout, places) => rotateNodes(layout, places, 6 * amount),
  scale: (amount) => (layout, places) => scaleNodes(layout, places, 1.1 ** amount),
  widen: (amount) => (layout, places) =>
    changeNodes(layout, places, (node) => WIDTH.write(node, Math.max(2, WIDTH.read(node) + 6 * amount))),
  bank: (amount) => adding('tilt', 20 * amount),
  yaw: (amount) => adding('tangentYaw', 10 * amount),
  pitch: (amount) => adding('tangentPitch', 10 * amount),
  insert:
    (_, random, track) =>
    (layout, [{ route, nodeIndex }]) => {
      const spans = track.spansOf(route.id);
      return insertNode(layout, spans[Math.min(nodeIndex, spans.length - 1)], random.between(0.2, 0.8));
    },
  reverse: () => (layout) => reverseRoute(layout, layout.routes[0]),
  mirror: (_, random) => (layout) => mirrorNodes(layout, placesIn(layout, 0), random.pick([0, 2])),
};

const LARGE_EDITS = {
  ...EDITS,
  mirror: (_, random) => (layout, places) => mirrorNodes(layout, places, random.pick([0, 2])),
  delete:
    () =>
    (layout, [{ node, route }]) =>
      route.closed && route.nodes.length > 4 ? removeNodes(layout, [node.id]) : layout,
  piece:
    (_, random) =>
    (layout, [place]) => {
      const kind = random.pick(PIECE_KINDS);
      const piece = { ...DEFAULT_PIECES[kind], kind, side: random.pick(['left', 'right']) };
      // On a lane it could run past the end, and so delete it.
      return place.route.closed && layPiece(layout, place, piece)
        ? insertPiece(layout, place, piece)
        : layout;
    },
};

/** A few nodes by a junction, or the whole circuit. Of a lane that is a host, only nodes between its ends. */
function hostPlaces({ pick, chance }, { layout, junctions }) {
  if (junctions.length === 0 || chance(0.15)) return placesIn(layout, 0);
  const { span } = pick(junctions).host;
  const route = layout.routes.findIndex(({ id }) => id === span.route);
  const { length } = layout.routes[route].nodes;
  const first = span.index + length + pick([-1, 0, 0, 1]);
  const indices = Array.from({ length: pick([1, 1, 2, 3, 4]) }, (_, i) => (first + i) % length);
  const inner = indices.filter((index) => route === 0 || (index > 0 && index < length - 1));
  return placesIn(layout, route, inner.length > 0 ? [...new Set(inner)] : [1]);
}

/** By lane and end node, which a reversal leaves alone. */
const weldsOf = (layout) =>
  new Map(
    new Track(layout).junctions.map((junction) => {
      const { end, branch } = junction;
      return [(end === 'entrance' ? branch.span.from : branch.span.to).id, junction];
    }),
  );

function endAt(layout, id) {
  const route = layout.routes.findIndex(({ nodes }) => nodes.some((node) => node.id === id));
  return `${route} ${layout.routes[route].nodes[0].id === id ? 'entrance' : 'exit'}`;
}

function survey(edits, size) {
  const tally = { edits: 0, welds: 0, reported: 0, drifted: 0, byKind: {} };
  for (let seed = 0; seed < RUNS; seed++) {
    const random = randomFrom(seed);
    const session = sessionOn(layoutWithLanes(random));
    let is = weldsOf(session.layout);
    for (let step = 0; step < CHAINED; step++) {
      const before = session.layout;
      const kind = random.pick(Object.keys(edits));
      const amount = size * random.between(-1, 1);
      const [edit, places] = [edits[kind](amount, random, session.track), hostPlaces(random, session.track)];
      const where = `seed ${seed}, step ${step}: ${kind}`;
      session.reports = [];
      if (kind === 'insert' || random.chance(0.5)) session.edit(kind, (layout) => edit(layout, places));
      else {
        session.preview(kind, (layout) => moveNodes(layout, places, [9, 9, 9]));
        session.preview(kind, (layout) => edit(layout, places));
        expect(session.reports, where).toEqual([]);
        session.commit();
      }
      const after = session.layout;
      if (after === before) continue;
      const was = is;
      is = weldsOf(after);
      const lost = [...was.keys()].filter((id) => !is.has(id)).map((id) => endAt(after, id));
      expect(session.reports.length, where).toBeLessThanOrEqual(1);
      expect(
        session.reports.flat().map(({ route, kind }) => `${route} ${kind}`),
        where,
      ).toEqual(lost);
      session.undo();
      expect(session.layout, where).toBe(before);
      session.redo();
      const drifted = [...was].filter(([id, junction]) => {
        const [old, fit] = [junction, is.get(id) ?? junction].map(fitOf);
        return fit.gap > old.gap + 0.25 || fit.heading < old.heading - 0.1 || fit.floor < old.floor - 0.02;
      });
      tally.edits++;
      tally.welds += was.size;
      tally.reported += lost.length;
      tally.drifted += drifted.length;
      if (lost.length > 0) tally.byKind[kind] = (tally.byKind[kind] ?? 0) + lost.length;
    }
  }
  if (process.env.HOVERLINE_RUNS) console.log(tally);
  expect(tally.welds).toBeGreaterThan(4 * tally.edits);
  return tally;
}

test('after modest edits of their hosts, lanes sit as they did, and a report is rare', {
  timeout: 20_000 * RUNS,
}, () => {
  const { edits, reported, drifted } = survey(EDITS, 1);
  expect(reported + drifted).toBeLessThanOrEqual(0.03 * edits);
});

test('after drastic edits, most lanes are still welded, and just the others are reported', {
  timeout: 20_000 * RUNS,
}, () => {
  const { welds, reported } = survey(LARGE_EDITS, 6);
  expect(reported).toBeLessThan(0.05 * welds);
});
