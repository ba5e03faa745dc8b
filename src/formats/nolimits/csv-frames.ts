// Which way a track spline faces at each row.
import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../layout/input-error.ts';
import { DEGREE } from '../../math/scalar.ts';
import type { Triple } from '../../math/vector.ts';
import { directionOf, mirroredIn, type Sample, squareTo } from '../fit/sample.ts';
import { listed } from '../io/text.ts';
import type { Row } from './csv-table.ts';
import { SAME_POINT } from './space.ts';

/** How far a front may lie from the line of the rows, besides their own turn, and the share that must not. */
const FRONT_SLACK = 2 * DEGREE;
const AGREEING_SHARE = 0.9;

function withoutRepeats(rows: readonly Row[]): Row[] {
  const kept = rows.slice(0, 1);
  for (const row of rows) {
    if (vec3d.distance(row.position, kept[kept.length - 1].position) > SAME_POINT) kept.push(row);
  }
  return kept;
}

/** Fronts for rows that have none: from Left and Up, unless those are missing or do not follow the track. */
function impliedFronts(rows: readonly Row[]): Triple[] {
  const last = rows.length - 1;
  const chord = (from: number, to: number) =>
    directionOf(vec3d.sub(rows[Math.min(to, last)].position, rows[Math.max(from, 0)].position));
  const tangents = rows.map((_, index) => {
    const inner = index === 0 ? 1 : index === last ? last - 1 : null;
    const through = chord(index - 1, index + 1);
    return inner === null ? through : mirroredIn(through, chord(inner - 1, inner + 1));
  });
  const fronts = rows.map(({ front, left, up }) => front ?? (up && directionOf(vec3d.cross(up, left))));
  // One that points backwards counts, so that rows in the wrong order are found out.
  const agreeing = fronts.filter((front, index) => {
    const turn = vec3d.distance(tangents[Math.max(index - 1, 0)], tangents[Math.min(index + 1, last)]);
    return front && vec3d.length(vec3d.cross(front, tangents[index])) < FRONT_SLACK + turn;
  });
  const trusted = agreeing.length >= AGREEING_SHARE * rows.length;
  return tangents.map((tangent, index) => (trusted && fronts[index]) || tangent);
}

/** A row that faces against the steps on both sides of it has lost a sign, and knots the track. */
function strayWarnings(rows: readonly Row[], samples: readonly Sample[]): string[] {
  const lines = samples.flatMap(({ position, forward }, index) => {
    const ahead = (other: number) =>
      samples[other] ? vec3d.dot(vec3d.sub(samples[other].position, position), forward) : 0;
    return ahead(index + 1) <= 0 && ahead(index - 1) >= 0 ? String(rows[index].line) : [];
  });
  return lines.length > 0 ? [`a row faces against the track, and bends it: see line ${listed(lines)}`] : [];
}

export function samplesOfRows(table: readonly Row[]): { samples: Sample[]; warnings: string[] } {
  const rows = withoutRepeats(table);
  if (rows.length < 2) throw new InputError('a track spline needs two rows at different places');
  const frontless = table.filter(({ front }) => !front);
  // The odd row of zeros among true fronts is damage, and no exporter's habit.
  if (frontless.length > 0 && 2 * frontless.length < table.length)
    throw new InputError(`line ${frontless[0].line}: FrontX, FrontY, FrontZ is not a unit vector`);
  const implied = frontless.length > 0 ? impliedFronts(rows) : [];
  const samples = rows.map(({ position, front, left }, index) => {
    const forward = directionOf(front ?? implied[index]);
    return { position, forward, right: squareTo(forward, vec3d.negate(left)) };
  });
  const backwards = samples
    .slice(1)
    .filter(({ position, forward }, i) => vec3d.dot(vec3d.sub(position, samples[i].position), forward) < 0);
  if (2 * backwards.length >= samples.length) {
    const columns = implied.length > 0 ? 'their Left and Up' : 'FrontX, FrontY, FrontZ';
    throw new InputError(
      `most rows lie behind the one before, going by ${columns}; put them in travel order`,
    );
  }
  return { samples, warnings: strayWarnings(rows, samples) };
}
