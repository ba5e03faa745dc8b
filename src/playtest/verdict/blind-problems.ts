// The classes' blind corners, as warnings.
import { vec3d } from 'wgpu-matrix';
import type { SpeedClass } from '../../layout/modes.ts';
import { isWorse } from '../../sim/drivers/sight/blind-spots.ts';
import { type Problem, type ProblemKind, problemOf } from '../../track/checks/problem.ts';
import type { BlindCorner, Laps, Where } from '../reports.ts';
import { classesNamed, placeName } from '../wording.ts';

/** Apexes within this distance, on one route, are of one corner. */
const ONE_CORNER = 20;
/** These are hard to see past, but that is the least of what is wrong with them. */
const GRAVER: readonly ProblemKind[] = ['doubles-back', 'sharp-corner', 'abrupt-roll', 'needs-maglock'];

type Screen = BlindCorner['screen'];

const SCREENS: Record<Screen['kind'], { name(at: string): string; remedy: string }> = {
  crest: { name: (at) => `A crest at ${at}`, remedy: 'lower the crest, or move it back from the corner' },
  jump: { name: (at) => `The jump at ${at}`, remedy: 'flatten its ramp, or lengthen its landing' },
  wall: { name: (at) => `A wall at ${at}`, remedy: 'lower that wall, or open out the corner' },
  track: { name: (at) => `Other track at ${at}`, remedy: 'move that track aside, or open out the corner' },
  blockout: {
    name: (at) => `The blockout near ${at}`,
    remedy: 'cut it back, or move the corner clear of it',
  },
  teleporter: { name: (at) => `The teleporter at ${at}`, remedy: 'lengthen the straight after it' },
  picture: {
    name: (at) => `The track leaves the camera's picture at ${at}, which`,
    remedy: 'ease the curve that leads to the corner',
  },
};

const isNear = (a: Where, b: Where) =>
  a.route === b.route && vec3d.distance(a.position, b.position) < ONE_CORNER;

/** A node shapes the track as far as the second node from it. */
const shapes = (a: Where, b: Where) => a.route === b.route && Math.abs(a.node - b.node) <= 2;

interface Sighting {
  worst: BlindCorner;
  speedClass: SpeedClass;
  readonly classes: Set<SpeedClass>;
  /** Whether only a detour finds it. */
  readonly by: number | null;
}

function problemFrom({ worst, speedClass, classes, by }: Sighting): Problem {
  const { route, node, position, direction, screen, seen, notice, speed, limit } = worst;
  const { name, remedy } = SCREENS[screen.kind];
  const at = screen.route === route ? `node ${screen.node}` : placeName(screen);
  const act =
    limit === null
      ? `start an airbrake turn at a speed of ${Math.round(speed)}`
      : `react and slow from a speed of ${Math.round(speed)} to ${Math.round(limit)}`;
  const cause =
    `${name(at)} hides this ${direction} turn until ${Math.floor(seen)} units (${(seen / speed).toFixed(1)} s) ` +
    `before it, and ${speedClass} needs ${Math.ceil(notice)} units to ${act}`;
  const way = by === null || by === route ? '' : ` when coming by route ${by}`;
  const risk = `${classesNamed(classes)} must brake for it blind${way}`;
  return problemOf({ kind: 'blind-corner', cause, risk, remedy, route, node, position });
}

/** One for each corner, unless one of the `others` is graver and at the same place. */
export function blindProblems({ classes, detours }: Laps, others: readonly Problem[]): Problem[] {
  const sightings: Sighting[] = [];
  for (const { route: by, classes: laps } of [{ route: null, classes }, ...detours]) {
    for (const { speedClass, blindCorners = [] } of laps) {
      for (const corner of blindCorners) {
        const sighting = sightings.find(({ worst }) => isNear(worst, corner));
        if (!sighting) sightings.push({ worst: corner, speedClass, classes: new Set([speedClass]), by });
        // A detour shares most of its way with the lap, and so its corners.
        if (sighting?.by !== by) continue;
        sighting.classes.add(speedClass);
        if (isWorse(corner, sighting.worst)) Object.assign(sighting, { worst: corner, speedClass });
      }
    }
  }
  const graver = others.filter(({ kind }) => GRAVER.includes(kind));
  const isSymptom = ({ worst }: Sighting) =>
    graver.some((other) => isNear(other, worst) || shapes(other, worst));
  return sightings.filter((sighting) => !isSymptom(sighting)).map(problemFrom);
}
