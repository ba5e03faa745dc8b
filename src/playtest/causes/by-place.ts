// Causes that are read from the track where a craft was lost, and from how it was lost there.
import { vec3d } from 'wgpu-matrix';
import { clamp } from '../../math/scalar.ts';
import { degreesBetween } from '../../math/vector.ts';
import { nodesApart, routeIndexOf } from '../../track/checks/places.ts';
import type { Fault, ProblemKind } from '../../track/checks/problem.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { floorWidthAt, ringValue } from '../../track/rings/rings.ts';
import type { Place, Side } from '../../track/span.ts';
import { sectionLengthOf, walkFrom } from '../../track/walk.ts';
import { faultsOf } from '../faults.ts';
import type { Scene, Suspect } from './suspect.ts';

/** How far from its cause a craft may come to a stop, and how far it may be thrown before it leaves the floor. */
export const REACH = { stall: 12, fall: 30 } as const;
/** The floor is read this far on either side of a loss. */
const SURROUNDINGS = 8;
/** Degrees of turn over the surroundings, and units of width. */
const TIGHT = 60;
const NARROW = 1.2;

function covers({ track, where }: Scene, { route, node, stretch = [] }: Fault, nodes: number): boolean {
  return [{ route, from: node, to: node }, ...stretch].some(
    (run) =>
      nodesApart(track.layout, where, { route: run.route, node: clamp(where.node, run.from, run.to) }) <=
      nodes,
  );
}

/** A fault that geometry shows there. */
export const known =
  (...kinds: ProblemKind[]): Suspect =>
  (scene) => {
    const away = (fault: Fault) => vec3d.dist(fault.position, scene.where.position);
    // These throw the track out for whole spans, however long.
    const wide = (fault: Fault) => fault.stretch || fault.kind === 'doubles-back';
    const near = faultsOf(scene.track).filter(
      (fault) =>
        kinds.includes(fault.kind) &&
        (wide(fault) ? covers(scene, fault, fault.stretch ? 1 : 2) : away(fault) <= REACH[scene.loss.cause]),
    );
    return near.sort((a, b) => away(a) - away(b))[0];
  };

/** A crossing that no rule allows leaves walls across the floor. */
export const barrier: Suspect = (scene) =>
  scene.loss.touched ? known('impossible-crossing')(scene) : undefined;

/** A Floorhugger has maglock everywhere. */
export const noMaglock: Suspect = (scene) =>
  scene.conditions.play.physics === 'Floorhugger' ? undefined : known('needs-maglock')(scene);

function ringsRound({ span, section }: Place): Place[] {
  const ring = { span, section: Math.round(section) };
  if (span.isGap) return [ring];
  const count = clamp(Math.ceil(SURROUNDINGS / sectionLengthOf(span)), 1, 1000);
  return [...walkFrom(ring, -1, count).rings.reverse(), ...walkFrom(ring, 1, count).rings];
}

/** The side on which the craft left the floor, if no wall stands there. */
export function openEdge({ loss: { edge, place } }: Scene): Side | null {
  const open = ringsRound(place).some(
    ({ span: { from } }) => !(edge === 'left' ? from.leftWall : from.rightWall),
  );
  return open ? edge : null;
}

export const missingWall: Suspect = (scene) => {
  const edge = openEdge(scene);
  if (!edge) return undefined;
  return {
    kind: 'no-wall',
    cause: `There is no ${edge} wall, and out of bounds is allowed`,
    remedy: 'put up the wall, keep craft in bounds, or ease and bank the turn',
  };
};

export const crest: Suspect = ({ loss }) => {
  if (loss.cause !== 'fall' || !loss.flew) return undefined;
  const { from } = loss.place.span;
  return {
    kind: 'thrown-off',
    cause: 'The floor drops away faster than a craft can follow it',
    remedy: from.maglock
      ? 'round off the crest or the twist'
      : 'round off the crest, or turn maglock on over it',
  };
};

export const lowWall: Suspect = ({ loss }) => {
  if (!loss.edge || !loss.place.span.from.allowOob) return undefined;
  return {
    kind: 'no-wall',
    cause: `The ${loss.edge} wall is too low to hold a craft, and out of bounds is allowed`,
    remedy: 'raise the wall, or keep craft in bounds',
  };
};

export const teleporter: Suspect = ({ loss: { place, teleported } }) => {
  const ahead = ringsRound(place).at(-1) as Place;
  const entering = ahead.section === ahead.span.sections && ahead.span.next?.from.teleporter;
  if (!teleported && !entering) return undefined;
  return {
    kind: 'bad-teleporter',
    cause: teleported
      ? 'A teleporter puts the craft down where it cannot go on'
      : 'The craft cannot get into the teleporter',
    remedy: 'give it a straight, level stretch of one width at both ends',
  };
};

export const otherTrack: Suspect = (scene) => {
  const { track, loss, where } = scene;
  const { touched } = loss;
  if (!touched) return undefined;
  const other = { route: routeIndexOf(track, touched), node: touched.index };
  if (
    nodesApart(track.layout, where, other) <= 1 ||
    ringsRound(loss.place).some(({ span }) => span === touched)
  )
    return undefined;
  return (
    known('low-clearance')(scene) ?? {
      kind: 'low-clearance',
      cause: `Route ${other.route} is in the way, after its node ${other.node}`,
      remedy: 'move one of them clear',
    }
  );
};

export const narrowFloor: Suspect = ({ loss }) => {
  const widths = ringsRound(loss.place).map(floorWidthAt);
  const width = Math.min(...widths);
  if (width >= NARROW) return undefined;
  return {
    kind: 'too-narrow',
    cause: `The floor is only ${width.toFixed(2)} units wide`,
    remedy: 'widen it',
  };
};

export const tightTurn: Suspect = ({ loss }) => {
  const forwards = ringsRound(loss.place).map((ring) => ringValue(ring, RING.FORWARD));
  const turn = forwards.slice(1).reduce((sum, forward, i) => sum + degreesBetween(forwards[i], forward), 0);
  if (turn < TIGHT) return undefined;
  return {
    kind: 'sharp-corner',
    cause: `The track turns through ${Math.round(turn)}° in about ${2 * SURROUNDINGS} units`,
    remedy: 'move its nodes apart, or widen the floor',
  };
};
