import { vec3d } from 'wgpu-matrix';
import type { NodeFlag, Shape } from '../../layout/layout.ts';
import { type Triple, triple, type Vec3 } from '../../math/vector.ts';

export type Flags = Partial<Record<NodeFlag, boolean>>;

/** A point of a centre line, with its unit tangent. */
export interface Heading {
  readonly position: Triple;
  readonly forward: Triple;
}

/** One cross-section of the track that is to be fitted. */
export interface Sample extends Heading {
  readonly right: Triple;
  /** Without one, only the centre line and its frame are fitted. */
  readonly shape?: Shape;
  /** They hold as far as the next sample. After a jump or a teleporter, that is the landing. */
  readonly flags?: Flags;
  /** A `required` sample becomes a node. A `preferred` one is the last to be given up. */
  readonly node?: 'required' | 'preferred';
}

export interface Tolerance {
  /** Of the centre line, and of the floor's edges and the walls' tops where samples have a shape. */
  readonly distance: number;
  /** Of the tangent and the roll. */
  readonly degrees: number;
}

/** The cosine of 60°: how far a jump's line may stray, in plan, from the headings of its lip and landing. */
const JUMP_ALIGNMENT = 0.5;
/** Some five seconds of flight in the fastest class. */
const LONGEST_JUMP = 150;

/** Whether a craft that leaves `lip` could fly to `landing`, as opposed to being teleported. */
export function couldJump(lip: Heading, landing: Heading, alignment = JUMP_ALIGNMENT): boolean {
  const chord = vec3d.sub(landing.position, lip.position);
  const inPlan = (v: Vec3) => vec3d.normalize([v[0], 0, v[2]]);
  return (
    vec3d.length(chord) <= LONGEST_JUMP &&
    [lip, landing].every(({ forward }) => vec3d.dot(inPlan(forward), inPlan(chord)) > alignment)
  );
}

/** As a unit vector; +Z if it has no length. */
export function directionOf(vector: Vec3): Triple {
  const length = vec3d.length(vector);
  return length > 1e-12 ? triple(vec3d.divScalar(vector, length)) : [0, 0, 1];
}

/** The unit vector square to `forward` that is nearest `vector`; if they are parallel, any such vector. */
export function squareTo(forward: Vec3, vector: Vec3): Triple {
  const square = vec3d.addScaled(vector, forward, -vec3d.dot(vector, forward));
  if (vec3d.lengthSq(square) > 1e-8) return triple(vec3d.normalize(square, square));
  return squareTo(forward, Math.abs(forward[0]) < 0.5 ? [1, 0, 0] : [0, 0, 1]);
}

/** The tangent at one end of an arc, from its unit chord and the tangent at its other end. */
export function mirroredIn(chord: Vec3, tangent: Vec3): Triple {
  return triple(vec3d.sub(vec3d.mulScalar(chord, 2 * vec3d.dot(chord, tangent)), tangent));
}

/** Where to sample a straight, as fractions of it: closer towards its ends, but no nearer them than `spacing`. */
export function fractionsOfStraight(length: number, spacing: number): number[] {
  const early = [1 / 32, 1 / 16, 1 / 8, 1 / 4].filter((fraction) => fraction * length >= spacing);
  return [...early, 0.5, ...early.toReversed().map((fraction) => 1 - fraction)];
}

/** Files diff and read better without the last dozen digits. `steps` is how many there are in 1. */
export function rounded(value: number, steps: number): number {
  return Math.round(value * steps) / steps + 0;
}
