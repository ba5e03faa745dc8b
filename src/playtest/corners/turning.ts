// How the lap turns, step by step.
import { vec3d } from 'wgpu-matrix';
import { atan2 } from '../../math/repeatable.ts';
import { type Triple, triple } from '../../math/vector.ts';
import type { Lap, Leg } from '../../track/lap.ts';
import { CrossSection } from '../../track/rings/cross-section.ts';

/** About a unit of the lap. */
export interface Step {
  /** The lap distance at its start. */
  readonly distance: number;
  readonly length: number;
  /** Radians, positive to the right. */
  turn: number;
  readonly width: number;
  /** Whether a teleporter leads to it. */
  readonly teleported: boolean;
}

interface Cut {
  readonly distance: number;
  readonly forward: Triple;
  readonly up: Triple;
  readonly width: number;
  readonly teleported: boolean;
}

const SPACING = 1;
/** Longer laps get longer steps. */
const MOST_STEPS = 100_000;
/** The height of the floor's up at 20° from level, and at 120°; and that of a slope of 60°. */
const [LEVEL, OVERHEAD, STEEP] = [0.94, -0.5, 0.866];
const SKY: Triple = [0, 1, 0];

/** Cuts follow the nodes, so an edit moves no others, and not the rings, which may lie far apart. */
function cutsOf({ legs, closed, length }: Lap, spacing: number): Cut[] {
  const ring = new CrossSection();
  const cuts: Cut[] = [];
  let teleported = false;
  const cut = ({ span, from, to, distance, length }: Leg, share: number) => {
    ring.cut(span, span.isGap ? share : (from + (to - from) * share) / span.sections);
    const [forward, up] = [triple(ring.forward), triple(ring.up)];
    const width = vec3d.dist(ring.left, ring.right);
    cuts.push({ distance: distance + length * share, forward, up, width, teleported });
    teleported = false;
  };
  for (const leg of legs) {
    teleported ||= leg.span.from.teleporter;
    if (leg.length === 0) continue;
    const count = leg.span.isGap ? 1 : Math.max(1, Math.round(leg.length / spacing));
    for (let i = 0; i <= count; i++) cut(leg, i / count);
  }
  if (!closed) return cuts;
  cuts[0] = { ...cuts[0], teleported: teleported || cuts[0].teleported };
  return [...cuts, { ...cuts[0], distance: length }];
}

/** For each cut, whether it is part of a loop, a corkscrew or the like: from level floor to level floor. */
function stuntsAmong(cuts: readonly Cut[], closed: boolean): boolean[] {
  const stunts = cuts.map(({ forward, up }) => up[1] < OVERHEAD || Math.abs(forward[1]) > STEEP);
  const count = cuts.length;
  for (const way of [1, -1]) {
    for (let n = 1; n < (closed ? 2 : 1) * count; n++) {
      const i = way > 0 ? n % count : count - 1 - (n % count);
      stunts[i] ||= stunts[(i - way + count) % count] && cuts[i].up[1] < LEVEL;
    }
  }
  return stunts;
}

function turnAbout(axis: Triple, from: Triple, to: Triple): number {
  const along = vec3d.dot(from, axis) * vec3d.dot(to, axis);
  return atan2(vec3d.dot(vec3d.cross(from, to), axis), vec3d.dot(from, to) - along);
}

/**
 * A turn is measured as on a map, so that banking a corner, even into a wall ride, leaves it the same corner.
 * Where the track stands on end or turns over, the map misleads, and it is measured in the floor's plane.
 */
export function stepsOf(lap: Lap): Step[] {
  if (lap.length < SPACING) return [];
  const spacing = Math.max(SPACING, lap.length / MOST_STEPS);
  const cuts = cutsOf(lap, spacing);
  const stunts = stuntsAmong(cuts, lap.closed);
  const steps: Step[] = [];
  for (let i = 0; i + 1 < cuts.length; i++) {
    const [from, to] = [cuts[i], cuts[i + 1]];
    if (to.teleported) continue;
    const axis = stunts[i] || stunts[i + 1] ? triple(vec3d.normalize(vec3d.add(from.up, to.up))) : SKY;
    const turn = turnAbout(axis, from.forward, to.forward);
    const length = to.distance - from.distance;
    // Two legs meet at no distance, and at a junction with a kink.
    if (length < 1e-9) {
      if (steps.length > 0) steps[steps.length - 1].turn += turn;
      continue;
    }
    // A jump has only its two ends, and its turn is spread between them.
    const count = Math.max(1, Math.round(length / spacing));
    for (let part = 0; part < count; part++) {
      steps.push({
        distance: from.distance + (length * part) / count,
        length: length / count,
        turn: turn / count,
        width: Math.min(from.width, to.width),
        teleported: from.teleported && part === 0,
      });
    }
  }
  return steps;
}
