// Whatever is done to the nodes, pads stay on their floor.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { closeCircuit } from '../../../src/edits/close-circuit.ts';
import { projectText } from '../../../src/formats/project/write-project.ts';
import * as lib from '../../../src/index.ts';
import { geometricProblems } from '../../../src/track/checks/geometric-problems.ts';
import { circle, layoutOf, line, routeThrough } from '../../support/layouts.js';
import '../../support/seed.js';
import { pad, padsAlong, tilesOf } from './support.js';

const RUNS = { numRuns: Number(process.env.HOVERLINE_RUNS ?? 25) };
const idsOf = (layout, route = 0) => layout.routes[route].nodes.map(({ id }) => id);
const allIdsOf = (layout) => layout.routes.flatMap((_, route) => idsOf(layout, route));

/** Round numbers, which people type, often lie on a border between two tiles. */
const anyPad = fc.record({
  at: fc.oneof(fc.constantFrom(0, 0.1, 0.25, 0.5, 0.75, 1), fc.double({ min: 0, max: 1, noNaN: true })),
  side: fc.constantFrom('left', 'right', 'both'),
  kind: fc.constantFrom('speed', 'weapon'),
});
/** They are far enough apart that a span has a tile for each. */
const anyPads = fc
  .array(anyPad, { maxLength: 3 })
  .map((pads) =>
    pads.filter(({ at }, i) => pads.slice(0, i).every((other) => Math.abs(other.at - at) > 0.2)),
  );

/** A hilly, banked ring: closed, open, or split into linked routes. Every node may have pads, even a last one. */
const anyLayout = fc
  .record({
    nodes: fc.array(
      fc.record({
        pads: anyPads,
        height: fc.integer({ min: 0, max: 4 }),
        tilt: fc.integer({ min: -20, max: 20 }),
      }),
      { minLength: 12, maxLength: 12 },
    ),
    radius: fc.integer({ min: 45, max: 70 }),
    closed: fc.boolean(),
    split: fc.option(fc.integer({ min: 2, max: 9 })),
  })
  .map(({ nodes, radius, closed, split }) => {
    const points = circle(radius).map(([x, , z], i) => {
      const { height, ...settings } = nodes[i];
      return { position: [x, height, z], ...settings };
    });
    const layout = layoutOf(routeThrough(points, { closed }));
    return split ? lib.splitRoute(layout, idsOf(layout)[split]) : layout;
  });

/** As many tiles as were wanted, and for each one of its kind and side within `reach`. */
function expectTiles(layout, wanted, reach) {
  const found = tilesOf(layout);
  const census = (tiles) => tiles.map(({ kind, side }) => `${kind} ${side}`).sort();
  expect(census(found)).toEqual(census(wanted));
  for (const { kind, side, point } of wanted) {
    const alike = found.filter((tile) => tile.kind === kind && tile.side === side);
    expect(Math.min(...alike.map((tile) => vec3d.dist(tile.point, point)))).toBeLessThan(reach);
  }
}

const swapped = (tiles) => tiles.map((tile) => ({ ...tile, side: tile.side === 'left' ? 'right' : 'left' }));
const moved = (tiles, move) => tiles.map((tile) => ({ ...tile, point: move(tile.point) }));
const holds = (...parts) => fc.assert(fc.property(...parts), RUNS);
const inner = fc.integer({ min: 1, max: 10 });

/** Units: half an old tile, half a new one, and the step aside from a neighbour's. */
const NEXT_TILE = 3.3;

describe('on any track', () => {
  test('an inserted node shares the pads out, and each stays within a tile', () => {
    holds(anyLayout, inner, fc.double({ min: 0.1, max: 0.9, noNaN: true }), (layout, node, fraction) =>
      expectTiles(
        lib.insertNode(layout, allIdsOf(layout)[node], fraction).layout,
        tilesOf(layout),
        NEXT_TILE,
      ),
    );
  });

  test('deleting the node that was inserted brings them back', () => {
    holds(anyLayout, inner, (layout, node) => {
      const added = lib.insertNode(layout, allIdsOf(layout)[node], 0.4);
      expectTiles(lib.removeNodes(added.layout, added.nodes), tilesOf(layout), NEXT_TILE);
    });
  });

  test('a span that bridges a deleted node has the pads of both, about where they were', () => {
    holds(anyLayout, inner, (layout, node) =>
      expectTiles(lib.removeNodes(layout, [allIdsOf(layout)[node]]), tilesOf(layout), 8),
    );
  });

  test('reversing keeps each on its very tile, and twice gives the same tiles again', () => {
    holds(anyLayout, (layout) => {
      const { id } = layout.routes[0];
      const reversed = lib.reverseRoute(layout, id);
      expectTiles(reversed, swapped(tilesOf(layout)), 0.05);
      expectTiles(lib.reverseRoute(reversed, id), tilesOf(layout), 0.001);
      const count = ({ routes }) => routes.flatMap(({ nodes }) => nodes.flatMap(({ pads }) => pads)).length;
      expect(count(reversed)).toBe(count(layout));
    });
  });

  test('a mirror image has the mirror image of the pads', () => {
    holds(anyLayout, (layout) => {
      const mirrored = lib.mirrorNodes(layout, allIdsOf(layout), 'x');
      const sum = layout.routes[0].nodes[0].position[0] + mirrored.routes[0].nodes[0].position[0];
      const image = moved(swapped(tilesOf(layout)), ([x, y, z]) => [sum - x, y, z]);
      expectTiles(mirrored, image, 0.001);
    });
  });

  test('they go along with a move, a turn and a scaling', () => {
    holds(anyLayout, (layout) => {
      const [ids, tiles] = [allIdsOf(layout), tilesOf(layout)];
      const shifted = moved(tiles, (point) => vec3d.add(point, [7, 3, -5]));
      expectTiles(lib.moveNodes(layout, ids, [7, 3, -5]), shifted, 0.001);
      const radius = layout.routes.flatMap(({ nodes }) => nodes)[6].position[0] / 2;
      const turned = moved(tiles, ([x, y, z]) => [2 * radius - x, y, -z]);
      expectTiles(lib.rotateNodes(layout, ids, 180), turned, 0.001);
      expect(padsAlong(lib.scaleNodes(layout, ids, 1.5))).toEqual(padsAlong(layout));
    });
  });

  test('splitting a route moves none', () => {
    holds(anyLayout, (layout) =>
      expectTiles(lib.splitRoute(layout, idsOf(layout)[1]), tilesOf(layout), 0.001),
    );
  });

  test.each(['straight', 'arc', 'helix', 'loop', 'corkscrew'])(
    'a piece, %s, neither adds one nor loses one',
    (kind) => {
      const property = fc.property(anyLayout, fc.integer({ min: 0, max: 1 }), (layout, node) => {
        fc.pre(layout.routes[0].nodes.length > 7);
        expectTiles(lib.insertPiece(layout, idsOf(layout)[node], { kind }).layout, tilesOf(layout), 40);
      });
      fc.assert(property, { numRuns: 6 });
    },
  );
});

/** Along +Z, with a node every 20 units and so ten sections to a span. */
const straight = (padsByNode, settings) =>
  layoutOf(
    routeThrough(
      padsByNode.map((pads, i) => ({ position: [0, 0, 20 * i], pads })),
      settings,
    ),
  );
const distancesOf = (layout) => tilesOf(layout).map(({ point }) => Math.round(point[2]));

describe('on a straight', () => {
  test('an insert gives each pad its share of its own half, and a pad on the new node to the later', () => {
    const layout = straight([[pad(0.25, 'left'), pad(0.5, 'right'), pad(0.85, 'both', 'weapon')], []]);
    const { layout: split } = lib.insertNode(layout, idsOf(layout)[0], 0.5);
    expect(padsAlong(split)).toEqual([[pad(0.5, 'left')], [pad(0, 'right'), pad(0.7, 'both', 'weapon')], []]);
    expect(padsAlong(lib.removeNodes(split, [idsOf(split)[1]]))).toEqual(padsAlong(layout));
  });

  test('pads in a row each keep a tile where the new tiles are longer', () => {
    const layout = straight([[0.05, 0.15, 0.25, 0.35, 0.45, 0.55].map((at) => pad(at, 'left')), []]);
    for (const fraction of [0.12, 0.149, 0.24, 0.34, 0.44])
      expectTiles(lib.insertNode(layout, idsOf(layout)[0], fraction).layout, tilesOf(layout), 2);
  });

  test('reversal counts from the other end, and a pad on a border keeps its tile', () => {
    const layout = straight([[pad(0.35, 'left')], [pad(0.5, 'right', 'weapon')], []]);
    const reversed = lib.reverseRoute(layout, layout.routes[0].id);
    expect(padsAlong(reversed)).toEqual([
      [pad(expect.closeTo(0.5, 8), 'left', 'weapon')],
      [pad(0.65, 'right')],
      [],
    ]);
    expect(distancesOf(reversed)).toEqual([31, 7]);
    expect(padsAlong(lib.reverseRoute(reversed, layout.routes[0].id))).toEqual(padsAlong(layout));
  });

  test('deleting an end takes the pads of the floor that goes, so that none turns up on later track', () => {
    const layout = straight([[pad(0.15, 'left')], [pad(0.15, 'left')], [pad(0.15, 'left')], []]);
    const [first, , , last] = idsOf(layout);
    const shorter = lib.removeNodes(layout, [first, last]);
    expect(distancesOf(lib.appendNode(shorter, layout.routes[0].id, [0, 0, 60]).layout)).toEqual([23]);
  });

  test('drawing on does not repeat the pads before', () => {
    const layout = straight([[], [pad(0.15, 'left')]]);
    const { id } = layout.routes[0];
    const longer = lib.appendNode(lib.appendNode(layout, id, [0, 0, 40]).layout, id, [0, 0, 60]).layout;
    expect(distancesOf(longer)).toEqual([23]);
    expect(tilesOf(lib.insertPiece(layout, idsOf(layout)[1], { kind: 'helix' }).layout)).toHaveLength(1);
  });

  test('a straight and a corkscrew keep the pads of the nodes that they replace', () => {
    const layout = straight(Array.from({ length: 9 }, (_, i) => (i < 8 ? [pad(0.55, 'left')] : [])));
    const [from, replaced] = idsOf(layout).slice(1);
    for (const [piece, reach] of [
      [{ kind: 'straight', length: 50 }, 1.1],
      [{ kind: 'corkscrew' }, 12],
    ]) {
      const built = lib.insertPiece(layout, from, piece).layout;
      expect(idsOf(built)).not.toContain(replaced);
      expectTiles(built, tilesOf(layout), reach);
    }
  });

  test('a jump keeps its pads for when it has floor again, and a new landing does not copy those beyond', () => {
    const layout = straight([[pad(0.15, 'left')], [pad(0.55, 'left')], []]);
    const [lip] = idsOf(layout);
    const jump = lib.changeNodes(layout, [lip], { jump: true });
    const landed = lib.insertNode(jump, lip).layout;
    expect([jump, landed].map(distancesOf)).toEqual([[31], [31]]);
    expect(distancesOf(lib.changeNodes(landed, [lip], { jump: false }))).toEqual([3, 31]);
  });

  test('pads that a shrinking span brings on to one tile are reported, and part when it grows again', () => {
    const layout = straight([[pad(0.25, 'left'), pad(0.25, 'right'), pad(0.35, 'left', 'weapon')], []]);
    const sharing = (each) =>
      geometricProblems(new lib.Track(each)).filter(({ kind }) => kind === 'pads-share-tile');
    const shrunk = lib.scaleNodes(layout, idsOf(layout), 0.5);
    const grown = lib.scaleNodes(shrunk, idsOf(layout), 2);
    expect([layout, shrunk, grown].map(sharing)).toMatchObject([
      [],
      [
        {
          severity: 'warning',
          node: 0,
          message: expect.stringMatching(/^Two pads share a tile of section 1 /),
        },
      ],
      [],
    ]);
    expectTiles(grown, tilesOf(layout), 0.001);
  });

  test('pads that a deletion leaves no tile for are kept', () => {
    const row = [0.1, 0.3, 0.5, 0.7, 0.9].map((at) => pad(at));
    const bulge = layoutOf(
      routeThrough([{ position: [0, 0, 0], pads: row }, { position: [30, 0, 6], pads: row }, [0, 0, 12]]),
    );
    const cut = lib.removeNodes(bulge, [idsOf(bulge)[1]]);
    expect([padsAlong(cut)[0].length, tilesOf(cut).length]).toEqual([10, 2 * 6]);
  });

  test('a copy has the pads of the spans that were copied', () => {
    const layout = straight([[pad(0.15)], [pad(0.25)], [pad(0.35)], []]);
    const copied = lib.duplicateNodes(layout, idsOf(layout).slice(0, 3), [30, 0, 0]).layout;
    expect(padsAlong(copied, 1)).toEqual([[pad(0.15)], [pad(0.25)], []]);
  });

  test('where two routes run on to a deleted node, only one takes its pads', () => {
    const onward = routeThrough([{ position: [0, 0, 40], pads: [pad(0.5, 'left')] }, [0, 0, 60], [0, 0, 80]]);
    const feeds = [-10, 10].map((x) => routeThrough(line([x, 0, 0], [x, 0, 20]), { link: onward.id }));
    expect(tilesOf(lib.removeNodes(layoutOf(...feeds, onward), [onward.nodes[0].id]))).toHaveLength(1);
  });

  test('recharge goes with its span through an insert and a reversal', () => {
    const bare = straight([[], [], [], []]);
    const layout = lib.changeNodes(bare, [idsOf(bare)[0]], { recharge: true });
    const split = lib.insertNode(layout, idsOf(layout)[0]).layout;
    const flags = (each) => each.routes[0].nodes.map(({ recharge }) => recharge);
    expect(flags(split)).toEqual([true, true, false, false, false]);
    expect(flags(lib.reverseRoute(split, split.routes[0].id))).toEqual([false, false, true, true, false]);
  });

  test('a layout without pads is saved without the key, whatever was done to it', () => {
    const layout = layoutOf(routeThrough(line([0, 0, 0], [0, 0, 60], 4)));
    const { id } = layout.routes[0];
    const edited = lib.appendNode(lib.reverseRoute(layout, id), id, [0, 0, -20]).layout;
    expect(projectText(lib.mirrorNodes(edited, idsOf(edited), 'x'))).not.toContain('pads');
  });
});

describe('on a circuit', () => {
  const padded = (points) => points.map((position) => ({ position, pads: [pad(0.45, 'left')] }));
  const ring = layoutOf(routeThrough(padded(circle(50)), { closed: true }));
  const { id } = ring.routes[0];

  test('the closing span has its pads again when it is closed again, even after a reversal', () => {
    const open = lib.setClosed(ring, id, false);
    expect(tilesOf(open)).toHaveLength(11);
    expectTiles(lib.setClosed(open, id, true), tilesOf(ring), 0.001);
    expectTiles(lib.setClosed(lib.reverseRoute(open, id), id, true), swapped(tilesOf(ring)), 0.05);
  });

  test('the closing span shares its pads with a node that is added to it, and takes those of a deleted first node', () => {
    const [x, , z] = circle(50, 48)[45];
    expectTiles(lib.appendNode(ring, id, [x, 0, z]).layout, tilesOf(ring), 1.5);
    expectTiles(lib.removeNodes(ring, [idsOf(ring)[0]]), tilesOf(ring), 4);
  });

  test('closing a track that all but meets keeps the pads of the nodes that it drops', () => {
    const [dropped, , end] = circle(50, 360).slice(357);
    const open = layoutOf(routeThrough([...padded([...circle(50, 24), dropped]), end]));
    const closed = closeCircuit(open);
    expect(closed.routes[0].nodes.length).toBe(24);
    expectTiles(closed, tilesOf(open), NEXT_TILE);
  });
});

describe('on a lane', () => {
  const host = routeThrough(
    [...line([0, 0, 0], [0, 0, 90], 4), [25, 0, 120], [50, 0, 90], [50, 0, 0], [25, 0, -30]],
    { closed: true },
  );
  const pit = routeThrough([
    [-3, 0, 20],
    { position: [-12, 0, 35], pads: [pad(0.25, 'left')] },
    [-12, 0, 55],
    [-3, 0, 70],
  ]);
  const layout = layoutOf(host, pit);

  test('pads turn round, and are mirrored, with the host', () => {
    expectTiles(lib.keepJoins(layout, lib.reverseRoute(layout, host.id)), swapped(tilesOf(layout)), 0.05);
    const image = moved(swapped(tilesOf(layout)), ([x, y, z]) => [50 - x, y, z]);
    expectTiles(lib.keepJoins(layout, lib.mirrorNodes(layout, idsOf(layout), 'x')), image, 0.05);
  });
});
