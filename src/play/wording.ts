// What the HUD says.
import type { Zone } from '../layout/zone.ts';
import { EVENT } from '../sim/events.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { Rival } from './best-laps.ts';
import type { LapResult } from './lap-timer.ts';
import type { Outing } from './outing.ts';

/** The nose is more than 120° from the track's direction. */
const WRONG_WAY = -0.5;
const RESPAWN_SECONDS = 1;
export const LOW_ENERGY = 25;
const ZONE_MULTIPLIERS = ['gravity', 'alignment', 'grip', 'drag'] as const;

/** Times and gaps are cut, not rounded, as a stopwatch does. */
const hundredthsOf = (seconds: number) => Math.floor(Math.abs(seconds) * 100 + 1e-6);

/** As m:ss.cc. */
export function formatTime(seconds: number | null): string {
  if (seconds === null) return '–:––.––';
  const hundredths = hundredthsOf(seconds);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, '0')}`;
}

/** A gap that shows as nothing is neither. */
export function standingOf(gap: number | null): 'ahead' | 'behind' | 'level' {
  if (gap === null || hundredthsOf(gap) === 0) return 'level';
  return gap < 0 ? 'ahead' : 'behind';
}

export function formatGap(seconds: number | null): string {
  if (seconds === null) return '';
  return `${standingOf(seconds) === 'ahead' ? '−' : '+'}${(hundredthsOf(seconds) / 100).toFixed(2)}`;
}

/** The gap between two times as they are shown, so that the figures add up. */
export const gapAsShown = (time: number, other: number): number =>
  (hundredthsOf(time) - hundredthsOf(other)) / 100;

export function describeResult({ time, gap, isBest }: LapResult): string {
  const shown = gap && gapAsShown(time, time - gap);
  return [isBest ? 'Best lap' : 'Lap', formatTime(time), formatGap(shown)].filter(Boolean).join('  ');
}

export function ownerOf({ ghost, source }: Rival): string {
  return ghost.file ?? (source === 'autopilot' ? 'The autopilot’s lap' : 'Your lap');
}

/** Nothing for the player's own lap on this very layout. */
export function describeRival(rival: Rival | null): string {
  const source = rival?.ghost.file ?? rival?.source;
  const notes = [rival?.source !== 'player' && source, rival?.outdated].filter(Boolean);
  return notes.length > 0 ? `Ghost: ${notes.join(', ')}` : '';
}

export function describeZone(zone: Zone | null): string {
  if (!zone) return '';
  const changed = ZONE_MULTIPLIERS.filter((key) => zone[key] !== 1).map(
    (key) => `${key} ×${Number(zone[key].toFixed(2))}`,
  );
  return [zone.name, zone.zeroG && 'zero-g', zone.spring && 'spring', ...changed].filter(Boolean).join(' · ');
}

/** What holds the craft to the track, when that is anything but the usual. */
export function describeHold({ airborne, maglocked, craft, flight }: Simulation): string {
  if (airborne) return 'Air';
  if (maglocked) return 'Maglock';
  if (craft.roaming) return 'Out of bounds allowed';
  return flight.floor.span.from.noTiltLock ? 'No tilt lock' : '';
}

export type EnergyState = 'Energy' | 'Energy low' | 'No energy' | 'Recharging';

export function energyStateOf({ events }: Simulation, energy: number): EnergyState {
  if (events & EVENT.RECHARGE) return 'Recharging';
  if (energy === 0) return 'No energy';
  return energy <= LOW_ENERGY ? 'Energy low' : 'Energy';
}

export function describeDriver({ watching, autopilot }: Outing): string {
  if (watching) return 'Replay';
  return autopilot ? 'Autopilot' : '';
}

/** What pads are adding to the engine. */
export function describeBoost({ craft: { boosts, kickTime } }: Simulation): string {
  if (boosts > 1) return `Boost ×${boosts}`;
  return boosts > 0 || kickTime > 0 ? 'Boost' : '';
}

/** The one thing that the player most needs to know now. */
export function headline({ phase, watching, sim, secondsSinceRespawn }: Outing): string {
  if (phase === 'over') return watching ? 'End of replay' : 'Finished';
  if (phase === 'paused') return 'Paused';
  if (phase === 'ready') return 'Ready';
  if (secondsSinceRespawn < RESPAWN_SECONDS) return 'Respawned';
  if (sim.airborne) return '';
  if (sim.craft.nose.dot(sim.flight.floor.forward) < WRONG_WAY) return 'Wrong way';
  return sim.onCourse ? '' : 'Off course';
}
