import { vec3d } from 'wgpu-matrix';
import type { Axes } from '../math/euler.ts';
import type { Vec3 } from '../math/vector.ts';
import type { Colour } from './colour.ts';
import { recordOf } from './records.ts';
import { Rows } from './rows.ts';

/** Behind the track, `world` is hidden, `through` is dimmed and `top` is unchanged. `glow` is `world` as light. */
export type Layer = 'world' | 'through' | 'top' | 'glow';

/** The marker shader knows a shape by its place here. A pin's tip is on its point. */
export const MARKER_SHAPES = ['sphere', 'disc', 'ring', 'cross', 'pin'] as const;
export type MarkerShape = (typeof MARKER_SHAPES)[number];

const LINE = recordOf('Line', ['start', 'startColour', 'end', 'endColour', 'width', 'scale']);
const MARKER = recordOf('Marker', ['point', 'colour', 'size', 'shape', 'scale']);
const FRINGE = recordOf('FringePoint', ['point', 'colour', 'along', 'width', 'outward', 'joined']);
const CORNER = recordOf('Corner', ['point', 'colour']);

/** Corner i of a box has bit 0 set on the right, bit 1 at the top and bit 2 at the front. */
function cornersOf(centre: Vec3, { right, up, forward }: Axes, size: Vec3): Vec3[] {
  return Array.from({ length: 8 }, (_, corner) =>
    [right, up, forward].reduce<Vec3>(
      (point, axis, bit) => vec3d.addScaled(point, axis, size[bit] * (((corner >> bit) & 1) - 0.5)),
      centre,
    ),
  );
}

/**
 * Lines, markers, fringes and triangles in world space, with widths in CSS pixels. A list is retained: the
 * renderer uploads it again only after it has changed, so keep what changes often apart from what is large.
 */
export class DrawList {
  readonly lines = new Rows(LINE);
  readonly markers = new Rows(MARKER);
  readonly fringes = new Rows(FRINGE);
  /** Three to a triangle. */
  readonly corners = new Rows(CORNER);
  /** Rises with every change that has the whole list uploaded. */
  version = 0;
  /** Draws it faint and grey, as what is out of date. It needs no refill. */
  faded = false;

  constructor(readonly layer: Layer = 'world') {}

  clear(): void {
    this.lines.count = this.markers.count = this.fringes.count = this.corners.count = 0;
    this.version++;
  }

  /**
   * For a list of `count` items that each added as many lines and markers: `fill` adds those of one again, and only
   * they are uploaded.
   * @internal
   */
  refill(item: number, count: number, fill: () => void): void {
    const { lines, markers, version } = this;
    const totals = [lines.count, markers.count];
    for (const rows of [lines, markers]) rows.rewrite((item * rows.count) / count, rows.count / count);
    fill();
    [lines.count, markers.count] = totals;
    this.version = version;
  }

  /**
   * For a list as in `refill`: gives the markers of the items from `first` up to `end` one colour in place of another.
   * @internal
   */
  recolour(first: number, end: number, count: number, from: Colour, to: Colour): void {
    const { words, size, count: total } = this.markers;
    const each = total / count;
    this.markers.rewrite(first * each, (end - first) * each);
    for (let at = first * each * size + MARKER.colour; at < end * each * size; at += size)
      if (words[at] === from) words[at] = to;
    this.markers.count = total;
  }

  /** A negative width is in world units, and so narrows with distance. With a `scale` it fades, as a marker shrinks. */
  line(from: Vec3, to: Vec3, colour: Colour, width = 2, endColour = colour, scale = 0): void {
    const { lines } = this;
    const at = lines.add();
    lines.setVector(at + LINE.start, from);
    lines.setVector(at + LINE.end, to);
    lines.words[at + LINE.startColour] = colour;
    lines.words[at + LINE.endColour] = endColour;
    lines.floats[at + LINE.width] = width;
    lines.floats[at + LINE.scale] = scale;
    this.version++;
  }

  polyline(points: readonly Vec3[], colour: Colour, width = 2): void {
    for (let i = 1; i < points.length; i++) this.line(points[i - 1], points[i], colour, width);
  }

  /**
   * `size` is its diameter on the screen. Given the `scale` of what it stands on, which is a width in units, it
   * shrinks and then fades as that grows small on the screen, so as not to hide it.
   */
  marker(point: Vec3, colour: Colour, size = 12, shape: MarkerShape = 'sphere', scale = 0): void {
    const { markers } = this;
    const at = markers.add();
    markers.setVector(at + MARKER.point, point);
    markers.words[at + MARKER.colour] = colour;
    markers.floats[at + MARKER.size] = size;
    markers.words[at + MARKER.shape] = MARKER_SHAPES.indexOf(shape);
    markers.floats[at + MARKER.scale] = scale;
    this.version++;
  }

  /**
   * A point of a band that borders an edge, and is `width` pixels wide from any angle and distance. The edge runs
   * `along`, and the band lies on its `outward` side. It comes from the last point if `joined`.
   */
  fringe(point: Vec3, along: Vec3, outward: Vec3, colour: Colour, width: number, joined: boolean): void {
    const { fringes } = this;
    const at = fringes.add();
    fringes.setVector(at + FRINGE.point, point);
    fringes.setVector(at + FRINGE.along, along);
    fringes.setVector(at + FRINGE.outward, outward);
    fringes.words[at + FRINGE.colour] = colour;
    fringes.floats[at + FRINGE.width] = width;
    fringes.words[at + FRINGE.joined] = Number(joined);
    this.version++;
  }

  /** Unlit, and seen from both sides. */
  triangle(a: Vec3, b: Vec3, c: Vec3, colour: Colour): void {
    this.corner(a, colour);
    this.corner(b, colour);
    this.corner(c, colour);
    this.version++;
  }

  /** Corners in order round the edge. The last two have `endColour`. */
  quad(a: Vec3, b: Vec3, c: Vec3, d: Vec3, colour: Colour, endColour = colour): void {
    this.corner(a, colour);
    this.corner(b, colour);
    this.corner(c, endColour);
    this.corner(a, colour);
    this.corner(c, endColour);
    this.corner(d, endColour);
    this.version++;
  }

  /** `size` is the whole length of the box along each of its axes. */
  box(centre: Vec3, axes: Axes, size: Vec3, faces: Colour, edges: Colour, edgeWidth = 1.5): void {
    const at = cornersOf(centre, axes, size);
    for (const [bit, u, v] of [
      [1, 2, 4],
      [2, 4, 1],
      [4, 1, 2],
    ]) {
      for (const base of [0, bit]) this.quad(at[base], at[base + u], at[base + u + v], at[base + v], faces);
      for (const base of [0, u, v, u + v]) this.line(at[base], at[base + bit], edges, edgeWidth);
    }
  }

  private corner(point: Vec3, colour: Colour): void {
    const at = this.corners.add();
    this.corners.setVector(at + CORNER.point, point);
    this.corners.words[at + CORNER.colour] = colour;
  }
}
