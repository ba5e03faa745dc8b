// The designer's laps, where they can be set against the crowd's.

import type { SpeedClass } from '../../layout/modes.ts';
import type { BestLaps } from '../../play/best-laps.ts';
import { wentRound } from '../../play/ghost-fit.ts';
import { contestOf, isOpened } from '../../play/kept-ghosts.ts';
import type { SkillReport } from '../../playtest/crowd/reports.ts';
import type { Pool } from '../../playtest/workers/pool.ts';
import { type Ghost, ROW, ROW_SIZE } from '../../sim/replay/ghost.ts';
import { layoutHash, shipHash } from '../../sim/replay/hash.ts';
import type { Track } from '../../track/track.ts';
import type { Order } from './flights.ts';

export interface OwnLap {
  readonly name: 'best' | 'latest';
  readonly lapTime: number;
  /** Whether it crossed the line at speed, where the crowd starts from rest. */
  readonly flying: boolean;
}

export interface PlacedLap extends Omit<OwnLap, 'flying'> {
  /** The time to set against the crowd's. Null if there is no telling what the launch would have cost. */
  readonly fromRest: number | null;
}

/** Units a second over a lap's first moments, which no launch from rest reaches. */
const ROLLING = 5;
/** A tenth of a second, or a little less. */
const FIRST_ROWS = 3;

function beganAtSpeed({ rows }: Ghost): boolean {
  const gain = (column: number) => rows[FIRST_ROWS * ROW_SIZE + column] - rows[column];
  return gain(ROW.DISTANCE) > ROLLING * gain(ROW.TIME);
}

/** The best and the latest clean lap of the track as it is, in that class and the layout's ship and mode. */
export function ownLapsOn(track: Track, speedClass: SpeedClass, bests: BestLaps): OwnLap[] {
  const { layout } = track;
  const play = { ...layout.play, speedClass };
  const entered = bests.ghosts.filter(
    (ghost) => !isOpened(ghost) && ghost.contest === contestOf(play, 'player'),
  );
  if (entered.length === 0) return [];
  const [hash, ship] = [layoutHash(layout), shipHash(play)];
  const counts = (ghost: Ghost) => ghost.layout === hash && ghost.ship === ship && wentRound(ghost, track);
  const best = entered.find(counts);
  if (!best) return [];
  const lapOf = (name: OwnLap['name'], ghost: Ghost) => ({
    name,
    lapTime: ghost.lapTime,
    flying: beganAtSpeed(ghost),
  });
  const { latest } = bests;
  const isAnother = latest?.contest === best.contest && latest.lapTime !== best.lapTime && counts(latest);
  return isAnother ? [lapOf('best', best), lapOf('latest', latest)] : [lapOf('best', best)];
}

/** What starting from rest costs the autopilot. Null if it does not get round twice. */
export async function launchCostOf(pool: Pool, { layout, speedClass }: Order): Promise<number | null> {
  const [one, two] = await Promise.all(
    [1, 2].map((laps) => pool.run(layout, { kind: 'lap', speedClass, laps })),
  );
  return one.finished && two.finished ? 2 * one.time - two.time : null;
}

/** Among the most skilled of whom it beats any. A lap that was not finished is beaten by every one that was. */
export function placing(lapTime: number, skills: readonly SkillReport[]): string {
  for (const { skill, laps, lapTimes } of skills.toReversed()) {
    const beaten = laps - lapTimes.filter((time) => time <= lapTime).length;
    const beatsAFinisher = lapTimes.some((time) => time > lapTime);
    if (beaten === laps) return `faster than every ${skill}`;
    if (beatsAFinisher) return `faster than ${Math.round((100 * beaten) / laps)}% of ${skill}s`;
  }
  return 'slower than all who finished';
}
