// What both of the crowd's windows are made of.
import type { Skill } from '../../../sim/drivers/players/skills.ts';
import type { App } from '../../app.ts';
import { swatch } from '../../playtest/look.ts';
import { commandButton } from '../../widgets/buttons.ts';
import { el } from '../../widgets/dom.ts';
import { SKILL_COLOURS } from '../layers/palette.ts';
import { SKILL_NAMES } from '../wording.ts';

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

/** Fly Crowd Now and Stop Crowd, each shown only while it applies. */
export function flightButtons(app: App): HTMLElement[] {
  return ['crowd.now', 'crowd.stop'].map((id) =>
    commandButton(app, id, { className: 'button when-enabled' }),
  );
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
