// A NoLimits 2 element: the control points of a B-spline, and rolls at fractions of its length.
import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../layout/input-error.ts';
import { type Triple, triple } from '../../math/vector.ts';
import {
  type Bezier,
  checkLength,
  distancesOf,
  sampleCurves,
  tiltedRight,
  twisted,
} from '../curves/curve.ts';
import { joinStretches, type Stretch, stretchOf } from '../curves/stretches.ts';
import { directionOf, type Heading, squareTo } from '../fit/sample.ts';
import type { ReadOptions, ReadResult } from '../format.ts';
import { quote, toNumber } from '../io/text.ts';
import { readXml, type XmlElement } from '../io/xml.ts';
import { bSplineCurves } from './b-spline.ts';
import { closesUp, importCourse, ROLL_BLEND, SPACING } from './import.ts';
import { inRange, otherHanded, RANGE, SAME_POINT } from './space.ts';

/** Metres: an element whose ends are this near is a whole circuit. */
const CLOSING_GAP = 0.05;
/** Rounding may put a roll's place this far outside 0 to 1. */
const COORD_SLACK = 0.001;

interface RollKey {
  readonly coord: number;
  readonly right: Triple;
}

function numberIn(parent: XmlElement, name: string, isSound = inRange, expected = RANGE): number {
  const child = parent.children.find((element) => element.is(name));
  if (!child) throw new InputError(`line ${parent.line}: the ${parent.name} has no ${name}`);
  const value = toNumber(child.content());
  if (isSound(value)) return value;
  throw new InputError(`line ${child.line}: ${name} is ${quote(child.content())}; it must be ${expected}`);
}

const vectorIn = (parent: XmlElement, prefix: string) =>
  otherHanded(['x', 'y', 'z'].map((axis) => numberIn(parent, prefix + axis)));

/** The curve passes through each strict vertex, and starts afresh there. */
function curvesOf(vertices: readonly XmlElement[]): Bezier[] {
  const runs: Triple[][] = [[]];
  for (const vertex of vertices) {
    const [point, run] = [vectorIn(vertex, ''), runs[runs.length - 1]];
    if (run.length === 0 || vec3d.distance(point, run[run.length - 1]) > SAME_POINT) run.push(point);
    const strict = vertex.children.some((child) => child.is('strict') && /^(true|1)$/i.test(child.content()));
    if (strict) runs.push([point]);
  }
  return runs.filter((run) => run.length > 1).flatMap(bSplineCurves);
}

function rollKeyOf(roll: XmlElement): RollKey {
  const isFraction = (value: number) => Math.abs(value - 0.5) <= 0.5 + COORD_SLACK;
  const right = vectorIn(roll, 'r');
  if (vec3d.length(right) < 0.5)
    throw new InputError(`line ${roll.line}: the roll's rx, ry, rz is not a unit vector`);
  return { coord: numberIn(roll, 'coord', isFraction, 'from 0 to 1'), right };
}

function headingBetween(a: Heading, b: Heading, fraction: number): Heading {
  return {
    position: triple(vec3d.lerp(a.position, b.position, fraction)),
    forward: directionOf(vec3d.lerp(a.forward, b.forward, fraction)),
  };
}

/** A run of headings that ends on a roll, or, the last, perhaps on none. */
interface Run {
  readonly headings: Heading[];
  right: Triple | null;
}

/** The first run holds only the start. */
function cutAtKeys(headings: readonly Heading[], keys: readonly RollKey[]): Run[] {
  const distances = distancesOf(headings.map(({ position }) => position));
  const length = distances[distances.length - 1];
  const runs: Run[] = [{ headings: [headings[0]], right: null }];
  let [next, reached] = [1, 0];
  for (const { coord, right } of [...keys, { coord: 1, right: null }]) {
    const [distance, last] = [Math.min(1, coord) * length, runs[runs.length - 1]];
    if (distance - reached < SAME_POINT) {
      last.right ??= right;
      continue;
    }
    const run = [last.headings[last.headings.length - 1]];
    for (; distances[next] < distance; next++) {
      if (Math.min(distances[next] - reached, distance - distances[next]) > SPACING / 4)
        run.push(headings[next]);
    }
    const fraction = (distance - distances[next - 1]) / (distances[next] - distances[next - 1]);
    runs.push({ headings: [...run, headingBetween(headings[next - 1], headings[next], fraction)], right });
    reached = distance;
  }
  return runs;
}

/** Where the file gives no roll at an end, the track is level there. */
function stretchesOf([start, ...runs]: readonly Run[]): Stretch[] {
  const rightOf = ({ headings, right }: Run) => {
    const { forward } = headings[headings.length - 1];
    return right ? squareTo(forward, right) : tiltedRight(forward, 0);
  };
  return runs.map((run, index) =>
    stretchOf(run.headings, twisted(run.headings, rightOf(runs[index - 1] ?? start), rightOf(run))),
  );
}

export function readNl2Element(bytes: Uint8Array, options: ReadOptions = {}): ReadResult {
  const elements = readXml(bytes);
  const vertices = elements.filter((element) => element.is('vertex'));
  const curves = curvesOf(vertices);
  if (curves.length === 0)
    throw new InputError('this is not a NoLimits 2 element: it has no two vertices that differ');
  checkLength(curves);
  const headings = sampleCurves(curves, SPACING);
  const keys = elements.filter((element) => element.is('roll')).map(rollKeyOf);
  const stretches = stretchesOf(
    cutAtKeys(
      headings,
      keys.sort((a, b) => a.coord - b.coord),
    ),
  );
  if (stretches.length === 0) throw new InputError('the track has no length');
  const closed = closesUp(headings[0], headings[headings.length - 1], CLOSING_GAP);
  const joined = joinStretches(stretches, closed, ROLL_BLEND);
  // Rolls are usually as dense as the vertices, so their places are no better for nodes than any others.
  const course = { ...joined, samples: joined.samples.map((sample) => ({ ...sample, node: undefined })) };
  return importCourse(
    course,
    { format: 'NoLimits 2 element', parts: 'Vertices', pieces: vertices.length },
    options,
  );
}
