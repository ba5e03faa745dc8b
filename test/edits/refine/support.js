// Measures what Simplify and Smooth did on the built track, by brute force and with none of their code.
import { vec3d } from 'wgpu-matrix';
import { nodeIdsOf } from '../../../src/layout/lookup.ts';
import { clamp } from '../../../src/math/scalar.ts';
import { fractionAlong } from '../../../src/math/vector.ts';
import { CrossSection } from '../../../src/track/rings/cross-section.ts';

const LINES = ['centre', 'left', 'right', 'leftTop', 'rightTop'];
const STEP = 0.4;
const ring = new CrossSection();

export const allOf = (layout) => nodeIdsOf(layout.routes);
export const nodesOf = (layout) => layout.routes.flatMap(({ nodes }) => nodes);

/** The five lines along some spans, as points. */
export function linesOf(spans) {
  const lines = LINES.map(() => []);
  for (const span of spans) {
    const steps = Math.max(7, Math.ceil(span.length / STEP));
    for (let step = 0; step <= steps; step++) {
      ring.cut(span, step / steps);
      for (const [index, line] of LINES.entries()) lines[index].push([...ring[line]]);
    }
  }
  return lines;
}

function farthest(points, line) {
  let most = 0;
  for (const [index, point] of points.entries()) {
    // Outwards from its own share of the way, until it is known not to be the farthest.
    const middle = Math.floor((index / points.length) * line.length);
    let least = Infinity;
    for (let turn = 0; turn < 2 * line.length && least > most; turn++) {
      const at = middle + (turn & 1 ? -(turn + 1) / 2 : turn / 2);
      if (at < 0 || at + 1 >= line.length) continue;
      const along = clamp(fractionAlong(point, line[at], line[at + 1]), 0, 1);
      least = Math.min(least, vec3d.dist(point, vec3d.lerp(line[at], line[at + 1], along)));
    }
    most = Math.max(most, least);
  }
  return most;
}

/** Each span of `after`, with the spans of `before` whose place it takes. */
export function stretchesOf(before, after) {
  const leaving = new Map(before.spans().map((span) => [span.from.id, span]));
  return after.spans().map((span) => {
    const old = [leaving.get(span.from.id)];
    while (old.at(-1).to.id !== span.to.id) old.push(old.at(-1).next);
    return { span, old };
  });
}

/** The Hausdorff distance of each of the five lines, with a span either side to slide on to. */
export function gapsOf({ span, old }) {
  if (span.isGap) return [0];
  const beyond = (first, last) =>
    [first.previous, last.next].map((each) => (each && !each.isGap ? [each] : []));
  const within = (spans) => {
    const [before, after] = beyond(spans[0], spans.at(-1));
    return linesOf([...before, ...spans, ...after]);
  };
  const [was, is, wasWide, isWide] = [linesOf(old), linesOf([span]), within(old), within([span])];
  return LINES.map((_, line) =>
    Math.max(farthest(was[line], isWide[line]), farthest(is[line], wasWide[line])),
  );
}

export const movedBetween = (before, after) => Math.max(0, ...stretchesOf(before, after).flatMap(gapsOf));

/** Radians that the centre line turns, left and right alike. */
export function turningOf(track) {
  const forwards = track
    .spans()
    .flatMap((span) => [0, 1, 2, 3, 4, 5].map((i) => [...ring.cut(span, i / 6).forward]));
  return forwards.slice(1).reduce((sum, forward, i) => sum + vec3d.dist(forward, forwards[i]), 0);
}

export const lengthOf = (track) => track.spans().reduce((sum, { length }) => sum + length, 0);
