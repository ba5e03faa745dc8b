// A mesh cuts a curve into sections that a smooth line runs through, but may give a whole straight as one.
import { vec3d } from 'wgpu-matrix';
import type { Vec3 } from '../../math/vector.ts';
import { directionOf } from '../fit/sample.ts';
import { chordOf } from './sections.ts';
import type { Piece } from './topology.ts';

export const GAME_SECTION = 2;
/** A section no longer than this has no room to bow. */
const SHORT = 2 * GAME_SECTION;
/** A section that is this many times as long as a neighbour is no part of the same curve, unless its rings say so. */
const MUCH_LONGER = 1.5;
/** In radians. Rounding leaves a ring this far from square. */
const SQUARE = 0.002;

/** `tangents` are those of a smooth line through the rings, at the section's start and end. */
export function isStraight(section: Piece, beside: readonly Piece[], tangents: readonly Vec3[]): boolean {
  const length = vec3d.length(chordOf(section));
  if (length <= SHORT) return false;
  const chord = directionOf(chordOf(section));
  const across = [section.start, section.end].map(({ left, right }) => vec3d.sub(right, left));
  const offSquare = (directions: readonly Vec3[]) =>
    directions.reduce((sum, way, end) => sum + Math.abs(vec3d.dot(way, directionOf(across[end]))), 0);
  // The rings of an arc are square to its tangents, those of a straight to its chord, and mitred ones to neither.
  const [offChord, offTangents] = [offSquare([chord, chord]), offSquare(tangents)];
  const bow = (length * tangents.reduce((sum, tangent) => sum + vec3d.distance(tangent, chord), 0)) / 8;
  if (bow > vec3d.length(across[0]) / 2) return true;
  // A weld has turned the ring to lie along its host, so that it tells nothing.
  if (section.forks || section.merges) return false;
  return beside.some((other) => length > MUCH_LONGER * vec3d.length(chordOf(other)))
    ? offTangents + SQUARE > offChord / 4
    : offTangents - SQUARE > offChord * 5;
}
