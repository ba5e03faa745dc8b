// What the crowd's chip and windows say. They all read this, so they agree.

import type { Layout } from '../../layout/layout.ts';
import { findRoute } from '../../layout/lookup.ts';
import { meanOf } from '../../math/statistics.ts';
import type { Change } from '../../playtest/crowd/comparison.ts';
import type { CrowdReport, DetourRisk } from '../../playtest/crowd/reports.ts';
import type { Skill } from '../../sim/drivers/players/skills.ts';
import { withName } from '../../track/route-names.ts';
import type { LivePlaytest } from '../playtest/live.ts';
import { plusMinus } from '../playtest/look.ts';
import { el } from '../widgets/dom.ts';
import { hasEveryLap } from './flights.ts';
import type { Excuse, LiveCrowd } from './live-crowd.ts';

export const SKILL_NAMES: Readonly<Record<Skill, string>> = {
  novice: 'Novices',
  regular: 'Regulars',
  expert: 'Experts',
};

/** Why the figures on show are not the whole of the present layout's. Empty if they are. */
export function progressOf(crowd: LiveCrowd, live: LivePlaytest): string {
  const { shown, current, excuse } = crowd;
  if (current && shown?.report.complete) return '';
  const flight = current ? shown : null;
  const count =
    flight && !hasEveryLap(flight) && `${flight.report.drivers} of ${flight.report.driversOrdered} drivers`;
  const excuses: Record<Excuse, string> = {
    'no-track': 'Draw some track, and a crowd of modelled players flies it.',
    off: 'Not flown: Playtest Every Edit is off.',
    'too-large': 'Not flown: too large to fly after every edit.',
    trouble: `The crowd stopped: ${crowd.trouble ?? live.trouble}`,
    unseen: 'Not flown: Crowd in the Background is off.',
    stopped: count ? `Stopped at ${count}.` : 'Stopped.',
    held: 'Paused.',
  };
  if (excuse) return excuses[excuse];
  if (!flight) return shown ? 'Outdated: about to fly again…' : 'Flying…';
  return count ? `Flying: ${count}…` : 'Trying the other routes…';
}

export const sinceWhen = ({ baseline }: LivePlaytest): string =>
  baseline ? 'since the baseline' : 'since the last edit';

const withNoise = ({ mean, uncertainty }: Change, digits: number) =>
  `${plusMinus(mean, digits)} ± ${uncertainty.toFixed(digits)}`;

/** Noise has neither a figure nor a colour. More difficulty is no fault, so the colours are not those of one. */
export function changeMark(change: Change | null | undefined, digits: number, unclear = '≈'): HTMLElement {
  if (!change) return el('span', 'change');
  const figures = withNoise(change, 2);
  return change.clear
    ? el(
        'span',
        { className: `change ${change.mean > 0 ? 'harder' : 'easier'}`, title: figures },
        plusMinus(change.mean, digits),
      )
    : el('span', { className: 'change faint', title: `No clear change: ${figures}` }, unclear);
}

/** A mean a lap, in two figures or so. Null is a figure that no driver gave. */
export function figure(value: number | null, digits: number): string {
  if (value === null) return '–';
  return plusMinus(value, Math.abs(value) >= 9.95 ? Math.min(digits, 1) : digits).replace('+', '');
}

/** Without tenths from 100 seconds, where they would not fit. */
export const lapSeconds = (time: number): string => time.toFixed(time < 99.95 ? 1 : 0);

/** Who flew. Where nobody gets round, the reading is of a broken lap and not of a hard one. */
export const flownBy = ({ drivers, skills }: CrowdReport): string =>
  skills.some(({ finished }) => finished > 0)
    ? `Flown by ${drivers} modelled players`
    : `None of ${drivers} players finished a lap`;

/** The falls that no corner is charged with, which its hits would not show. Empty if there are next to none. */
export function fallsElsewhere({ elsewhere }: CrowdReport): string {
  const falls = meanOf(elsewhere, ({ respawns }) => respawns);
  return falls < 0.05 ? '' : `Drivers fall away from any corner, ${falls.toFixed(1)} times a lap`;
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** What follows a route's name. */
export function savingOf({
  closed,
  saves,
  savesUncertainty,
}: Pick<DetourRisk, 'closed' | 'saves' | 'savesUncertainty'>): string {
  if (closed) return 'is no way round';
  if (saves === null) return 'lets nobody through';
  if (Math.abs(saves) <= (savesUncertainty ?? Infinity)) return 'makes no clear saving';
  return `${saves > 0 ? 'saves' : 'costs'} ${Math.abs(saves).toFixed(1)} s`;
}

export const headlineOf = (detour: DetourRisk, layout: Layout) =>
  `Route ${withName(`${detour.route}`, findRoute(layout, detour.id))}${detour.pit ? ', a pit lane,' : ''} ${savingOf(detour)}`;
