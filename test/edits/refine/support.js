// Measures what Simplify and Smooth did on the built track, by brute force and with none of their code.

import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { NODE_FLAGS } from '../../../src/layout/layout.ts';
import { findStart, nodeIdsOf } from '../../../src/layout/lookup.ts';
import { Chance } from '../../../src/math/chance.ts';
import { DEGREE } from '../../../src/math/scalar.ts';
import { samePlan } from '../../../src/track/plan/plan-spans.ts';
import { CrossSection } from '../../../src/track/rings/cross-section.ts';
import { Track } from '../../../src/track/track.ts';
import { layoutOf, routeThrough } from '../../support/layouts.js';

const LINES = ['centre', 'left', 'right', 'leftTop', 'rightTop'];
const STEP = 0.4;
const ring = new CrossSection();

export const allOf = (layout) => nodeIdsOf(layout.routes);
export const nodesOf = (layout) => layout.routes.flatMap(({ nodes }) => nodes);

const known = new WeakMap();

/** The five lines along a span, each as x, y and z in turn. */
function linesOf(span) {
  if (!known.has(span)) {
    const lines = LINES.map(() => []);
    const steps = Math.max(7, Math.ceil(span.length / STEP));
    for (let step = 0; step <= steps; step++) {
      ring.cut(span, step / steps);
      for (let line = 0; line < LINES.length; line++) lines[line].push(...ring[LINES[line]]);
    }
    known.set(span, lines);
  }
  return known.get(span);
}

function squaredTo(points, point, line, at) {
  let [along, length, away] = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    const step = line[at + 3 + axis] - line[at + axis];
    const offset = points[point + axis] - line[at + axis];
    along += step * offset;
    length += step * step;
    away += offset * offset;
  }
  const share = Math.max(0, Math.min(1, along / length || 0));
  return away - 2 * share * along + share * share * length;
}

function farthest(points, line) {
  let [most, near] = [1e-8, 0];
  for (let point = 0; point < points.length; point += 3) {
    // Outwards from where the last was nearest, until it is known not to be the farthest.
    let least = Infinity;
    for (let turn = 0, from = near; turn < line.length && least > most; turn++) {
      const at = from + 3 * (turn & 1 ? (turn + 1) / 2 : -turn / 2);
      const squared = at >= 0 && at + 3 < line.length ? squaredTo(points, point, line, at) : Infinity;
      if (squared < least) [least, near] = [squared, at];
    }
    most = Math.max(most, least);
  }
  return Math.sqrt(most);
}

/** Each span of `after`, with the spans of `before` whose place it takes. */
function stretchesOf(before, after) {
  const leaving = new Map(before.spans().map((span) => [span.from.id, span]));
  return after.spans().map((span) => {
    const old = [leaving.get(span.from.id)];
    while (old.at(-1).to.id !== span.to.id) old.push(old.at(-1).next);
    return { span, old };
  });
}

/** The Hausdorff distance of each of the five lines, with a span either side to slide on to. */
function gapOf(span, old) {
  if (span.isGap || samePlan(span, old[0])) return 0;
  const along = (spans, line) => [].concat(...spans.map((each) => linesOf(each)[line]));
  const widened = (spans) =>
    [spans[0].previous, ...spans, spans.at(-1).next].filter((each) => each && !each.isGap);
  const oneWay = (from, to) => LINES.map((_, line) => farthest(along(from, line), along(widened(to), line)));
  return Math.max(...oneWay(old, [span]), ...oneWay([span], old));
}

/** Radians that the centre line turns, left and right alike. */
export function turningOf(track) {
  const forwards = track
    .spans()
    .flatMap((span) => [0, 1, 2, 3, 4, 5].map((i) => [...ring.cut(span, i / 6).forward]));
  return forwards.slice(1).reduce((sum, forward, i) => sum + vec3d.dist(forward, forwards[i]), 0);
}

export const lengthOf = (track) => track.spans().reduce((sum, { length }) => sum + length, 0);

/** Dense nodes along a closed route, each put out by up to `jitter` units, and ten times as many degrees. */
export function traced(layout, step, jitter = 0) {
  const chance = new Chance(7);
  const off = () => jitter * (2 * chance.share() - 1);
  const nodes = new Track(layout).spansOf(layout.routes[0].id).flatMap((span) => {
    const count = Math.round(span.length / step);
    return Array.from({ length: count }, (_, i) => ({
      position: [...ring.cut(span, i / count).centre].map((value) => value + off()),
      tilt: Math.asin(ring.across[1]) / DEGREE + 10 * off(),
    }));
  });
  return layoutOf(routeThrough(nodes, { closed: true }));
}

export const example = (name) => readProject(readFileSync(`public/examples/${name}.json`)).layout;

const joinsOf = (track) => ({
  junctions: track.junctions.map(({ route, end, side, host, branch }) => [
    route,
    end,
    side,
    host.span.from.id,
    host.section,
    branch.span.to.id,
  ]),
  sides: track.sideConnections.map(({ own, other }) =>
    [own, other].map((spans) => spans.map(({ from }) => from.id)),
  ),
  crossings: track.crossings.map(({ routes, outcome, flags }) => [routes, outcome, flags]),
  routes: track.layout.routes.map(({ nodes, ...settings }) => settings),
  start: findStart(track.layout)?.node.id,
  closed: track.lap.closed,
});

const padsOf = (spans) =>
  spans.flatMap((span) =>
    (span.from.pads ?? []).map(({ at, side, kind }) => ({
      side,
      kind,
      span,
      at,
      place: [...ring.cut(span, at).centre],
    })),
  );

const flagsOf = (node) => NODE_FLAGS.filter((flag) => node[flag]).join();

/** Holds a result to all that both edits promise. Returns how far the track moved. */
export function expectKept(layout, result, ids, tolerance) {
  const [before, after, chosen] = [new Track(layout), new Track(result), new Set(ids)];
  const left = new Set(allOf(result));
  expect(allOf(result)).toEqual(allOf(layout).filter((id) => left.has(id) || !chosen.has(id)));
  expect(joinsOf(after)).toEqual(joinsOf(before));
  let moved = 0;
  for (const { span, old } of stretchesOf(before, after)) {
    moved = Math.max(moved, gapOf(span, old));
    expect([...new Set(old.map(({ from }) => flagsOf(from)))]).toEqual([flagsOf(span.from)]);
    const isChosen = old.some(({ from, to }) => chosen.has(from.id) || chosen.has(to.id));
    if (!isChosen || span.isGap || old[0].modifiers) {
      expect([old.length, span.sections]).toEqual([1, old[0].sections]);
      for (const end of [0, 0.5, 1].filter((at) => !span.isGap || at !== 0.5)) {
        const [was, is] = [old[0], span].map((each) => new CrossSection().cut(each, end));
        expect(vec3d.dist(was.centre, is.centre)).toBeLessThan(1e-4);
        expect(vec3d.dist(was.forward, is.forward)).toBeLessThan(1e-4);
        expect(vec3d.dist(was.leftTop, is.leftTop)).toBeLessThan(0.011);
      }
    }
    const [was, is] = [padsOf(old), padsOf([span])];
    expect(is.map(({ side, kind }) => [side, kind])).toEqual(was.map(({ side, kind }) => [side, kind]));
    for (const [index, { place }] of is.entries())
      expect(vec3d.dist(place, was[index].place)).toBeLessThan(tolerance + layout.sectionLength);
  }
  // The lines are measured as chords.
  expect(moved).toBeLessThan(tolerance + 0.005);
  return moved;
}
