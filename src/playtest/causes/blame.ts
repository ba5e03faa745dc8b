import { zoneAt } from '../../sim/craft/zone-finder.ts';
import { nodesApart } from '../../track/checks/places.ts';
import type { Fault, ProblemKind } from '../../track/checks/problem.ts';
import type { Place } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import type { Turn } from '../../track/ways/turns.ts';
import { faultsOf } from '../faults.ts';
import type { Failure, Setback } from '../reports.ts';
import { awkwardTurn, turn } from './at-turns.ts';
import * as place from './by-place.ts';
import * as trial from './by-trial.ts';
import type { Charge, Scene, Suspect } from './suspect.ts';

/** The surest come first: what no craft can pass, then what a trial proves, then what the place suggests. */
const SUSPECTS: readonly Suspect[] = [
  place.known('doubles-back'),
  place.barrier,
  place.known('too-narrow'),
  trial.zones,
  trial.maglock,
  place.known('sharp-corner', 'wrong-way'),
  place.known('abrupt-roll', 'coincident-nodes'),
  place.noMaglock,
  place.missingWall,
  trial.ship,
  place.narrowFloor,
  turn,
  place.otherTrack,
  place.known('fold', 'low-clearance'),
  place.crest,
  place.lowWall,
  place.tightTurn,
  place.teleporter,
];

const UNKNOWN: Charge = {
  kind: 'lap-fails',
  cause: 'Something that no check can name is wrong here',
  remedy: 'fly up to it and watch, then ease the track there',
};

/** A fault further than this from the loss is reported at the loss. */
const NEAR_NODES = 2;

export function blame(scene: Scene): Setback {
  const { track, where, loss } = scene;
  let charge: Charge | undefined;
  for (const suspect of SUSPECTS) charge ??= suspect(scene);
  const placed: Fault = { ...where, ...(charge ?? UNKNOWN) };
  const listed = faultsOf(track).find((fault) => fault === charge);
  return {
    cause: loss.cause,
    fault: nodesApart(track.layout, placed, where) <= NEAR_NODES ? placed : { ...placed, ...where },
    ...(listed && { listed }),
  };
}

export function missedTurn(track: Track, missed: Turn): Setback {
  const fault = awkwardTurn(track, missed);
  const zone = zoneAt(track.layout.zones, fault.position);
  if (!zone) return { cause: 'missed', fault };
  const [cause, remedy] = [`${fault.cause}, in the zone "${zone.name}"`, `${fault.remedy}, or move the zone`];
  return { cause: 'missed', fault: { ...fault, cause, remedy } };
}

/** A jump that is made from rest on the line, and not at the speed of a later lap. */
export function laterJump({ cause, route, node, position }: Failure): Setback {
  const fault = {
    kind: `jump-${cause}` as ProblemKind,
    cause: 'This jump is so near the line that it is met faster after the first lap',
    remedy: 'lengthen the landing, or move the start further back',
  };
  return { cause: 'fall', fault: { ...fault, route, node, position } };
}

/** The jump's landing, if the track doubles back there: no change to the jump would save a craft that reaches it. */
export function doubledLanding(track: Track, failure: Failure): Place | null {
  const { layout } = track;
  const spoils = (fault: Fault) =>
    fault.kind === 'doubles-back' && nodesApart(layout, fault, failure) <= NEAR_NODES;
  if (failure.cause === 'short' || !faultsOf(track).some(spoils)) return null;
  const span = track.spansOf(layout.routes[failure.route].id)[failure.node].next;
  return span && { span, section: 0 };
}
