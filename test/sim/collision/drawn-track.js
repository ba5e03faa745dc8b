// What may stop a craft, read from the exported mesh's triangles: an opinion apart from the collision code's.
import { vec3d } from 'wgpu-matrix';
import { tilesOf } from '../../../src/formats/mesh/tiles.ts';
import { RING } from '../../../src/track/rings/ring-layout.ts';
import { floorIsDrawn, ringValue } from '../../../src/track/rings/rings.ts';

const { addScaled, cross, dist, dot, lengthSq, lerp, normalize, sub } = vec3d;
/** Up to this height, every wall of these layouts is whole. */
const SKIRT = 0.55;

function nearestAlong(point, a, b) {
  const run = sub(b, a);
  return Math.min(1, Math.max(0, dot(sub(point, a), run) / (lengthSq(run) || 1)));
}

class Triangle {
  constructor(corners) {
    const [a, b, c] = corners;
    this.sides = corners.map((corner, i) => [corner, corners[(i + 1) % 3]]);
    this.corner = a;
    /** On the side that is driven. */
    this.normal = normalize(cross(sub(b, a), sub(c, a)));
    [this.low, this.high] = [Math.min, Math.max].map((end) => a.map((_, i) => end(a[i], b[i], c[i])));
  }

  boxMeets(from, to, margin) {
    const { low, high } = this;
    for (let i = 0; i < 3; i++) {
      if (Math.max(from[i], to[i]) + margin < low[i] || Math.min(from[i], to[i]) - margin > high[i])
        return false;
    }
    return true;
  }

  heightOf(point) {
    return dot(sub(point, this.corner), this.normal);
  }

  faces(point) {
    const { normal, sides } = this;
    return lengthSq(normal) > 0 && sides.every(([a, b]) => dot(cross(sub(b, a), sub(point, a)), normal) >= 0);
  }

  isWithin(point, distance) {
    if (!this.boxMeets(point, point, distance)) return false;
    if (this.faces(point)) return Math.abs(this.heightOf(point)) < distance;
    return this.sides.some(([a, b]) => dist(point, lerp(a, b, nearestAlong(point, a, b))) < distance);
  }

  isPierced(from, to) {
    if (!this.boxMeets(from, to, 0)) return false;
    const [before, after] = [this.heightOf(from), this.heightOf(to)];
    return before * after < 0 && this.faces(lerp(from, to, before / (before - after)));
  }
}

function trianglesOf({ corners }) {
  const [a, b, c, d] = corners.map(({ position }) => position);
  return [new Triangle([a, b, c]), new Triangle([a, c, d])];
}

/** The lowest part of a wall tile, stood upright. */
function skirtsOf({ span, section, side, corners }) {
  const up = normalize(ringValue({ span, section: section + 0.5 }, RING.UP));
  const [near, far] = (side === 'left' ? [0, 3] : [1, 2]).map((corner) => corners[corner].position);
  const [nearTop, farTop] = [near, far].map((foot) => addScaled(foot, up, SKIRT));
  const quad = side === 'left' ? [near, nearTop, farTop, far] : [nearTop, near, far, farTop];
  return trianglesOf({ corners: quad.map((position) => ({ position })) }).map((triangle) => ({
    triangle,
    up,
  }));
}

/** A floor tile's outer side, and its near side too where a route begins. */
function rimsOf({ span, section, side, corners }) {
  const [nearRight, nearLeft, farLeft, farRight] = corners.map(({ position }) => position);
  const ups = [0, 1].map((end) => ringValue({ span, section: section + end }, RING.UP));
  const openings = span.openings.filter((opening) => opening.side === side);
  const isOpen = (along) => openings.some(({ from, to }) => from <= section + along && section + along <= to);
  const outer = { ends: side === 'left' ? [nearLeft, farLeft] : [nearRight, farRight], ups, isOpen };
  if (section > 0 || span.previous) return [outer];
  return [outer, { ends: [nearLeft, nearRight], ups: [ups[0], ups[0]], isOpen: () => true }];
}

export class DrawnTrack {
  constructor(track) {
    const tiles = (part) => track.layout.routes.flatMap(({ id }) => [...tilesOf(track.spansOf(id), part)]);
    const floors = tiles('floor');
    this.walls = tiles('wall').flatMap(trianglesOf);
    this.skirts = tiles('wall').flatMap(skirtsOf);
    this.floors = floors.filter(({ span, section }) => floorIsDrawn(span, section)).flatMap(trianglesOf);
    this.rims = floors.filter(({ span }) => !span.from.allowOob).flatMap(rimsOf);
  }

  /** Whether a wall, a rim in bounds or an underside lies within `allowance` of a contact. */
  explains({ position, normal }, allowance) {
    const point = position.toArray();
    // The floor that the craft hovers over is as near, but does not face the way that it was pushed.
    const isUnderside = (floor) =>
      floor.isWithin(point, allowance) && Math.abs(dot(floor.normal, normal.toArray())) > 0.8;
    return (
      this.walls.some((wall) => wall.isWithin(point, allowance)) ||
      this.rims.some((rim) => this.isAtRim(point, rim, allowance)) ||
      this.floors.some(isUnderside)
    );
  }

  /** Whether a move goes out through the foot of a wall, to a place that has no floor under it. */
  isEscape(from, to) {
    const skirt = this.skirts.find(
      ({ triangle }) => triangle.isPierced(from, to) && triangle.heightOf(to) < 0,
    );
    return !!skirt && !this.floors.some((floor) => floor.isPierced(to, addScaled(to, skirt.up, -2 * SKIRT)));
  }

  /** In bounds, a floor's rim is a wall of any height, unless it is open and there is floor beyond it. */
  isAtRim(point, { ends: [a, b], ups, isOpen }, allowance) {
    const height =
      (point[0] - a[0]) * ups[0][0] + (point[1] - a[1]) * ups[0][1] + (point[2] - a[2]) * ups[0][2];
    if (dist(point, a) > 2 * Math.abs(height) + dist(a, b) + 2 * allowance) return false;
    const nearest = nearestAlong(point, addScaled(a, ups[0], height), addScaled(b, ups[1], height));
    return [0, -0.5, 0.5].some((aside) => {
      const along = Math.min(1, Math.max(0, nearest + (aside * allowance) / (dist(a, b) || 1)));
      const up = normalize(lerp(ups[0], ups[1], along));
      const foot = lerp(a, b, along);
      const rise = dot(sub(point, foot), up);
      // A twisted section has no one up, which matters more the higher the point is.
      if (rise < -allowance || dist(point, addScaled(foot, up, rise)) > allowance + 0.1 * rise) return false;
      const across = normalize(cross(up, sub(b, a)));
      const hasFloor = (step) =>
        this.floors.some((floor) => floor.isWithin(addScaled(foot, across, step), 0.05));
      return !isOpen(along) || !hasFloor(-0.1) || !hasFloor(0.1);
    });
  }
}
