// How well a ghost fits a track that it may not have been flown on.

import { Vec3 } from 'cannon-es';
import { boxAround } from '../math/box-tree.ts';
import { Floor } from '../sim/collision/floor.ts';
import { courseOf } from '../sim/course.ts';
import { createDrawnPose, type DrawnPose } from '../sim/craft/drawn-pose.ts';
import { type Ghost, placeGhost, splitTime } from '../sim/replay/ghost.ts';
import type { Span } from '../track/span.ts';
import type { Track } from '../track/track.ts';

const PROBES = 24;
const NEAR = 4;
/** The cosine of about 30°. */
const SAME_WAY = 0.85;
/** A ghost belongs to another track unless this share of the points along it are still near some floor. */
export const LEAST_FIT = 1 / 3;
/** Unrelated tracks can share that much in a start straight, so a ghost that may be from one needs more. */
const STRANGERS_FIT = 2 / 3;

/** The share of the probes, which are shares of the lap, at which the ghost was near a span that `fits`. */
function shareNear(
  ghost: Ghost,
  track: Track,
  timeAt: (probe: number) => number,
  fits: (span: Span, pose: DrawnPose, probe: number) => boolean,
): number {
  const drawn = createDrawnPose();
  let near = 0;
  for (let probe = 0; probe < PROBES; probe++) {
    placeGhost(ghost, timeAt(probe / PROBES), drawn);
    let found = false;
    track.index.query(boxAround(drawn.position, NEAR), (span) => {
      found ||= fits(span, drawn, probe / PROBES);
    });
    near += Number(found);
  }
  return near / PROBES;
}

/** A span's box is roomy, and the floor of many another track would pass through it. */
function fliesAlong(span: Span, { position, forward }: DrawnPose): boolean {
  if (span.isGap) return true;
  const floor = new Floor(span);
  floor.follow(new Vec3(...position));
  const miss = Math.max(Math.abs(floor.height), -floor.left.clearance, -floor.right.clearance);
  return miss <= NEAR && floor.forward.dot(new Vec3(...forward)) >= SAME_WAY;
}

/** The share of the ghost's lap that runs along the track's floor. */
export function fitOf(ghost: Ghost, track: Track): number {
  return shareNear(ghost, track, (probe) => ghost.lapTime * probe, fliesAlong);
}

export const followsTrack = (ghost: Ghost, track: Track): boolean => fitOf(ghost, track) >= LEAST_FIT;

/** Whether a file's ghost is of this track, or of the layout with this id as it once was. */
export function belongsOn(ghost: Ghost, track: Track, layoutId: string): boolean {
  return fitOf(ghost, track) >= (ghost.layoutId === layoutId ? LEAST_FIT : STRANGERS_FIT);
}

/**
 * Whether the floor that it flew is as far round as it was then taken to be. The first release counted a lap by a
 * lane that leads back across the line, and such a ghost could never be beaten.
 */
export function wentRound(ghost: Ghost, track: Track): boolean {
  if (track.layout.routes.length < 2) return true;
  const course = courseOf(track);
  const isAsFarRound = (span: Span, _: DrawnPose, probe: number) => {
    const [from, to] = [0, Math.max(1, span.sections)].map((section) => course.distanceOf({ span, section }));
    if (from === undefined || to === undefined) return false;
    return (
      Math.abs(course.nearestWay(probe * ghost.lapLength - (from + to) / 2)) <= Math.abs(to - from) / 2 + NEAR
    );
  };
  return shareNear(ghost, track, (probe) => splitTime(ghost, probe), isAsFarRound) >= 2 / 3;
}
