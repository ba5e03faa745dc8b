// What both of the crowd's windows are made of.
import type { CornerReport } from '../../../playtest/crowd/reports.ts';
import type { Skill } from '../../../sim/drivers/players/skills.ts';
import { swatch } from '../../playtest/look.ts';
import { el } from '../../widgets/dom.ts';
import { SKILL_COLOURS } from '../layers/palette.ts';
import { SKILL_NAMES } from '../wording.ts';

export type Severity = 'worst' | 'catches' | 'calm';

/** A corner is among the worst with this share of the worst one's mishaps, and at least this many a lap. */
const WORST = { share: 0.75, mishaps: 0.25 };

/** Hits and respawns a lap, over the whole crowd. */
export const mishapsAt = ({ wallHits, skills }: CornerReport): number =>
  wallHits + skills.reduce((sum, { respawns }) => sum + respawns, 0) / skills.length;

export function severitiesOf(corners: readonly CornerReport[]): Severity[] {
  const most = corners.reduce((so, corner) => Math.max(so, mishapsAt(corner)), 0);
  const bar = Math.max(WORST.mishaps, WORST.share * most);
  return corners.map((corner) => (mishapsAt(corner) >= bar ? 'worst' : corner.reason ? 'catches' : 'calm'));
}

export const cornerBadge = (label: string): HTMLElement => el('b', 'corner-badge', label);

export const skillName = (skill: Skill): HTMLElement =>
  el('span', 'class-name skill-name', swatch(SKILL_COLOURS[skill]), SKILL_NAMES[skill]);

/** A mark on a scale, from one share of its length to another. */
export function mark(kind: string, from: number, to = from): HTMLElement {
  const element = el('i', kind);
  const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
  element.style.left = percent(from);
  if (to > from) element.style.width = percent(to - from);
  return element;
}

/** The up and down arrows move the focus to the same button of the next row. */
export function stepThroughRows(list: HTMLElement, rowSelector: string): void {
  list.addEventListener('keydown', (event) => {
    const button = event.target as HTMLElement;
    const row = button.closest(rowSelector);
    if (!row || !/^Arrow(Up|Down)$/.test(event.key)) return;
    event.preventDefault();
    const next = event.key === 'ArrowUp' ? row.previousElementSibling : row.nextElementSibling;
    next?.querySelectorAll('button')[[...row.children].indexOf(button)]?.focus();
  });
}
