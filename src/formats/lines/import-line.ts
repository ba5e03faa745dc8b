// From the lines that a reader found to a layout, and to what is said about it.
import { vec3d } from 'wgpu-matrix';
import { checkLimits } from '../../layout/check-limits.ts';
import { InputError } from '../../layout/input-error.ts';
import { checkChoice } from '../../layout/limits.ts';
import { triple } from '../../math/vector.ts';
import { Track } from '../../track/track.ts';
import type { ReadOptions, ReadResult } from '../format.ts';
import { oneLine } from '../io/text.ts';
import { build } from './build.ts';
import { choosePath } from './choose-path.ts';
import { closureOf, SAME_POINT } from './closure.ts';
import { cutWarnings, sourceOf } from './describe.ts';
import type { Drawing } from './drawing.ts';
import { faultsOf, opennessOf } from './faults.ts';
import { facingUp, isStrip } from './floor.ts';
import { steadied } from './jitter.ts';
import { ACROSS, type Polyline, pointOf, spacedOut } from './polyline.ts';
import { checkSizes, originOf, sizeOf } from './size.ts';
import { guessUp, reversed, upright } from './upright.ts';

const ONE_SIDED = 'the strip comes round upside down, with half a twist, so it was left open';

function isOneSided(line: Polyline): boolean {
  const [first, last] = [pointOf(line, 0), pointOf(line, -1)];
  return line.closed && isStrip(first) && vec3d.dot(triple(first, ACROSS), triple(last, ACROSS)) < -0.5;
}

export function importLine(drawing: Drawing, options: ReadOptions = {}): ReadResult {
  checkSizes(options);
  if (options.up !== undefined) checkChoice('the up axis', options.up, ['y', 'z']);
  const { paths, path } = choosePath(drawing.lines, options.path);
  const { points: given, closed: said = false } = drawing.lines[path];
  const subject = paths.length > 1 ? `path ${path}` : 'the line';
  if (paths[path].length === 0) throw new InputError(`${subject} needs at least two points that are apart`);

  const up = drawing.up === 'fixed' ? undefined : (options.up ?? guessUp(given, drawing.up));
  const distinct = spacedOut(upright(given, up ?? 'z'), SAME_POINT * paths[path].length);
  const { points, jitter, spikes } = steadied(distinct, drawing);
  if (points.length < 2) throw new InputError(`${subject} never leaves the place where it starts`);
  const found = closureOf(points, said, drawing, jitter);
  const closure = isOneSided(found) ? { points: found.points, closed: false } : found;
  const line = facingUp(options.reverse ? reversed(closure) : closure);

  const size = sizeOf(line, drawing, options);
  const origin = originOf(line, drawing, size.scale);
  const reading = { drawing, line, jitter, origin, closure, spikes, paths, path, up };
  const built = build(reading, size, options);
  const name = oneLine(drawing.name ?? '').trim();
  const layout = name ? { ...built.layout, name } : built.layout;
  checkLimits(layout);
  const track = new Track(layout);
  return {
    layout,
    warnings: [
      ...(drawing.warnings ?? []),
      ...cutWarnings(reading),
      ...(closure === found ? [] : [ONE_SIDED]),
      ...(options.close ? [] : opennessOf(track)),
      ...faultsOf(track),
    ],
    source: sourceOf(reading, built, track, options),
  };
}
