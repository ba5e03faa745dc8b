import { vec3d } from 'wgpu-matrix';
import { triple } from '../../../math/vector.ts';
import type { Line, LinePoint } from '../../lines/drawing.ts';
import { inOrderOf } from '../file-order.ts';
import { acrossOf, alignedRungs, type Rung, widthOf } from './floor.ts';
import type { JoinedStrip } from './joining.ts';

/** The sine of the 10 degrees by which a rung may be off square through uneven spacing alone. */
const SKEWED = 0.17;

const BY_VERTEX = ({ first }: Rung) => first?.order ?? Number.NaN;
const BY_U = ({ first }: Rung) => first?.u ?? Number.NaN;
const BY_V = ({ first }: Rung) => first?.v ?? Number.NaN;

function orderedRungs({ rungs, closed }: JoinedStrip, isOurs: boolean): readonly Rung[] {
  const real = rungs.filter(({ first }) => first);
  const ordered = inOrderOf(real, closed, isOurs ? [BY_V] : [BY_VERTEX, BY_V, BY_U]);
  if (!ordered) return rungs;
  const forward =
    real[(real.indexOf(ordered[0]) + 1) % real.length] === ordered[1] && (closed || ordered[0] === real[0]);
  const way = forward ? rungs : rungs.toReversed();
  const start = way.indexOf(ordered[0]);
  return [...way.slice(start), ...way.slice(0, start)];
}

function pointOf(rung: Rung, forward: Float64Array, isOurs: boolean): LinePoint {
  const { centre, edges } = rung;
  const span = acrossOf(rung);
  // A rung that runs aslant is longer than the floor is wide.
  const slant = vec3d.dot(span, forward);
  const isSkewed = Math.abs(slant) > SKEWED * widthOf(rung);
  const across = triple(vec3d.normalize(isSkewed ? vec3d.addScaled(span, forward, -slant) : span));
  const [left, right] = edges.map((edge) => Math.abs(vec3d.dot(vec3d.subtract(edge, centre), across)));
  // Only our own export says which edge is the left, and only there is the centre off the middle.
  const half = (left + right) / 2;
  return { position: centre, across, widths: isOurs ? [left, right] : [half, half] };
}

/** It runs and starts as its vertices are numbered, or failing that as its UVs rise. */
export function lineOf(strip: JoinedStrip, isOurs: boolean): Line {
  const { name, closed, form } = strip;
  // Where a strip tapers to a point it has no direction across it.
  const rungs = alignedRungs(orderedRungs(strip, isOurs).filter((rung) => widthOf(rung) > 0));
  if (form === 'tube') return { name, closed, points: rungs.map(({ centre }) => ({ position: centre })) };
  const centreAt = (at: number) => rungs[closed ? (at + rungs.length) % rungs.length : at]?.centre;
  const points = rungs.map((rung, at) => {
    const [before = rung.centre, after = rung.centre] = [centreAt(at - 1), centreAt(at + 1)];
    const [arriving, leaving] = [vec3d.subtract(rung.centre, before), vec3d.subtract(after, rung.centre)];
    return pointOf(
      rung,
      vec3d.normalize(vec3d.add(vec3d.normalize(arriving), vec3d.normalize(leaving))),
      isOurs,
    );
  });
  return { name, closed, points };
}
