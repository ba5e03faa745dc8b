// What a designer must be told about the track that a line has made.
import { findNearClosure } from '../../edits/near-closure.ts';
import { isParallel } from '../../rules/crossing-flags.ts';
import { geometricFaults } from '../../track/checks/geometric-problems.ts';
import type { ProblemKind } from '../../track/checks/problem.ts';
import type { Track } from '../../track/track.ts';
import { counted } from '../io/text.ts';
import { between } from './polyline.ts';
import { figure } from './wording.ts';

const MORE_ROOM = '; a larger scale or a narrower floor gives it more room';

const FAULTS: readonly [ProblemKind, what: string, remedy?: string][] = [
  ['doubles-back', 'the track doubles back'],
  ['fold', 'the floor folds', MORE_ROOM],
  ['low-clearance', 'the track passes too low over itself'],
  ['too-narrow', 'the floor is narrower than a craft'],
  ['abrupt-roll', 'the floor rolls abruptly'],
];

export function faultsOf(track: Track): string[] {
  if (track.tangled)
    return [`the track crosses or overlaps itself in more places than can be counted${MORE_ROOM}`];
  const faults = geometricFaults(track);
  const overlaps = track.crossings.filter(({ angle }) => isParallel(angle)).length;
  const found = (count: number, what: string, remedy = '') =>
    count > 0 ? [`${what} in ${counted(count, 'place')}${remedy}`] : [];
  return [
    ...found(track.crossings.length - overlaps, 'the track crosses itself at one level'),
    ...found(overlaps, 'the track overlaps itself'),
    ...FAULTS.flatMap(([kind, ...words]) =>
      found(faults.filter((fault) => fault.kind === kind).length, ...words),
    ),
  ];
}

/** Nothing for a circuit, nor for a track that nearly closes, whose warning comes with the offer to close it. */
export function opennessOf({ layout, lap }: Track): string[] {
  if (lap.closed || findNearClosure(layout)) return [];
  const { nodes } = layout.routes[0];
  const gap = between(nodes[0].position, nodes[nodes.length - 1].position);
  return [`the track is open: it ends ${figure(gap)} units from its start, and does not lead back into it`];
}
