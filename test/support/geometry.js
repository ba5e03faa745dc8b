import { vec3d } from 'wgpu-matrix';
import { RING, RING_SIZE } from '../../src/track/rings/ring-layout.ts';
import { ringsOf, standingWall } from '../../src/track/rings/rings.ts';

const NAMES = {
  leftTop: RING.LEFT_TOP,
  left: RING.LEFT,
  centre: RING.CENTRE,
  right: RING.RIGHT,
  rightTop: RING.RIGHT_TOP,
  forward: RING.FORWARD,
  across: RING.ACROSS,
  up: RING.UP,
};

/** A span's rings as objects of plain vectors. */
export function ringsIn(span) {
  const values = ringsOf(span);
  return Array.from({ length: values.length / RING_SIZE }, (_, ring) =>
    Object.fromEntries(
      Object.entries(NAMES).map(([name, at]) => [
        name,
        [...values.subarray(ring * RING_SIZE + at, ring * RING_SIZE + at + 3)],
      ]),
    ),
  );
}

/** A route's rings in order, each once. */
export const ringsAlong = (track, route) =>
  track.spansOf(route.id).flatMap((span, i) => ringsIn(span).slice(i === 0 ? 0 : 1));

export const neighbours = (list) => list.slice(1).map((item, i) => [list[i], item]);

export const degreesBetween = (a, b) => (Math.acos(Math.min(1, vec3d.dot(a, b))) * 180) / Math.PI;

/** For each section of a route, how much of one wall stands, from 0 to 1. */
export const wallAlong = (track, route, side) =>
  track.spansOf(route.id).flatMap((span) =>
    Array.from({ length: span.sections }, (_, section) => {
      const part = standingWall(span, section, side);
      return part ? part[1] - part[0] : 0;
    }),
  );

export function distanceToPolyline(point, points) {
  return Math.min(
    ...neighbours(points).map(([a, b]) => {
      const along = vec3d.sub(b, a);
      const fraction = vec3d.dot(vec3d.sub(point, a), along) / (vec3d.lengthSq(along) || 1);
      return vec3d.dist(point, vec3d.lerp(a, b, Math.min(1, Math.max(0, fraction))));
    }),
  );
}

/** All that a track holds, as values, to compare one track with another. */
export function describeTrack(track) {
  const name = (span) => span && `${span.route}:${span.index}`;
  const place = ({ span, section }) => `${name(span)}@${section}`;
  return {
    spans: track.spans().map((span) => ({
      name: name(span),
      links: [name(span.previous), name(span.next)],
      rings: ringsOf(span).join(),
      modifiers: span.modifiers?.join(),
      openings: span.openings.map((opening) => ({ ...opening, beyond: place(opening.beyond) })),
    })),
    junctions: track.junctions.map((junction) => ({
      ...junction,
      branch: place(junction.branch),
      host: place(junction.host),
    })),
    crossings: track.crossings.map((crossing) => ({ ...crossing, places: crossing.places.map(place) })),
    lap: [track.lap.closed, track.lap.length],
    index: [track.index.size, track.index.bounds()?.join()],
  };
}
