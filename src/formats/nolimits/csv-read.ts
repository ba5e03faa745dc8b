import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../layout/input-error.ts';
import { distancesOf } from '../curves/curve.ts';
import type { Course } from '../curves/stretches.ts';
import { couldJump, directionOf, type Sample, squareTo } from '../fit/sample.ts';
import type { ReadOptions, ReadResult } from '../format.ts';
import { counted, decodeText } from '../io/text.ts';
import { readRows } from './csv-table.ts';
import { closesUp, importCourse } from './import.ts';
import { SAME_POINT } from './space.ts';

/** In steps between rows: how near its start a track must end to be closed, and how long a gap is. */
const CLOSING_STEPS = 1.6;
const GAP_STEPS = 4;
/** Rows are evenly spaced if this share of the steps is within a fifth of the usual one. */
const EVEN_SHARE = 0.8;

const apart = (a: Sample, b: Sample) => vec3d.distance(a.position, b.position);

function samplesOf(text: string): Sample[] {
  const samples: Sample[] = [];
  for (const { position, front, left } of readRows(text)) {
    const forward = directionOf(front);
    const sample = { position, forward, right: squareTo(forward, vec3d.negate(left)) };
    if (samples.length === 0 || apart(sample, samples[samples.length - 1]) > SAME_POINT) samples.push(sample);
  }
  if (samples.length < 2) throw new InputError('a track spline needs two rows at different places');
  const backwards = samples
    .slice(1)
    .filter(({ position, forward }, i) => vec3d.dot(vec3d.sub(position, samples[i].position), forward) < 0);
  if (2 * backwards.length >= samples.length) {
    throw new InputError(
      'most rows lie behind the one before, going by FrontX, FrontY, FrontZ; put them in travel order',
    );
  }
  return samples;
}

/** Among evenly spaced rows, a long step is a break in the track, as Hoverline writes a jump. */
function courseOf(rows: readonly Sample[]): Course {
  const steps = Float64Array.from(rows.slice(1), (row, index) => apart(row, rows[index]));
  const usual = steps.toSorted()[steps.length >> 1];
  const even = steps.filter((step) => Math.abs(step / usual - 1) < 0.2).length >= EVEN_SHARE * steps.length;
  const flagged = rows.map((row, index): Sample => {
    if (!even || !(steps[index] > GAP_STEPS * usual)) return row;
    return { ...row, flags: couldJump(row, rows[index + 1]) ? { jump: true } : { teleporter: true } };
  });
  const [first, last] = [rows[0], rows[rows.length - 1]];
  const closed = rows.length > 4 && closesUp(first, last, CLOSING_STEPS * usual);
  const overshoots = vec3d.dot(vec3d.sub(first.position, last.position), first.forward) < usual / 10;
  const samples = closed && overshoots ? flagged.slice(0, -1) : flagged;
  const points = (closed ? [...samples, first] : samples).map(({ position }) => position);
  return { samples, closed, length: distancesOf(points)[points.length - 1] };
}

export function readCsv(bytes: Uint8Array, options: ReadOptions = {}): ReadResult {
  const rows = samplesOf(decodeText(bytes));
  const course = courseOf(rows);
  const gaps = course.samples.filter(({ flags }) => flags).length;
  const warnings =
    gaps > 0
      ? [`the rows have ${counted(gaps, 'gap')}, read as a jump or, if no craft could fly it, a teleporter`]
      : [];
  return importCourse(
    course,
    { format: 'NoLimits 2 track spline', parts: 'Rows', pieces: rows.length, warnings },
    options,
  );
}
