// The problems that geometry alone shows. Those that need a run are in playtest/.
import type { Triple } from '../../math/vector.ts';
import type { Track } from '../track.ts';
import { blockoutFaults } from './blockout-faults.ts';
import { lowClearances } from './clearance.ts';
import { coincidentNodes, doublingsBack, sharpCorners } from './corner-faults.ts';
import { impossibleCrossings } from './crossing-problems.ts';
import { gridFaults, padsSharingTiles, padsWithoutFloor } from './fitting-faults.ts';
import { abruptRolls, folds, narrows, needsMaglock } from './floor-faults.ts';
import { deadEnds, openCircuit, unreachableRoutes } from './loose-ends.ts';
import { type Fault, type Problem, problemOf } from './problem.ts';

/** A cause comes before what it may bring about. `weightless` says where zones take gravity away. */
export function geometricFaults(track: Track, weightless: (point: Triple) => boolean = () => false): Fault[] {
  return [
    ...openCircuit(track),
    ...impossibleCrossings(track),
    ...doublingsBack(track),
    ...sharpCorners(track),
    ...narrows(track),
    ...needsMaglock(track, weightless),
    ...folds(track),
    ...lowClearances(track),
    ...blockoutFaults(track),
    ...abruptRolls(track),
    ...coincidentNodes(track),
    ...gridFaults(track, weightless),
    ...padsWithoutFloor(track),
    ...padsSharingTiles(track),
    // Nothing in a tangle is welded, so every end would seem loose.
    ...(track.tangled ? [] : [...unreachableRoutes(track), ...deadEnds(track)]),
  ];
}

export function geometricProblems(track: Track, weightless?: (point: Triple) => boolean): Problem[] {
  return geometricFaults(track, weightless).map((fault) => problemOf(fault));
}
