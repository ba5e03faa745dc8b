// How classes, changes and speeds look, in the windows and on the track alike.
import type { SpeedClass } from '../../layout/modes.ts';
import { gradeOf, type JumpFlight } from '../../playtest/jumps/jump-report.ts';
import { signed } from '../../playtest/wording.ts';
import { el } from '../widgets/dom.ts';

export const CLASS_COLOURS: Readonly<Record<SpeedClass, string>> = {
  Toxic: '#8be36b',
  Apex: '#4fc3ff',
  Halberd: '#ffe066',
  Spectre: '#ff9a52',
  Zen: '#e58cff',
};

/** They match the page's design tokens. */
export const TONES = {
  good: '#4fdc9a',
  warning: '#ffc857',
  error: '#ff6b7a',
  quiet: '#98a4b8',
  line: '#262e3d',
};

export function swatch(colour: string): HTMLElement {
  const dot = el('i', 'swatch');
  dot.style.color = colour;
  return dot;
}

/** With a true minus sign, which is as wide as the plus. */
export const plusMinus = (value: number, digits: number): string => signed(value, digits).replace('-', '−');

export function className(speedClass: SpeedClass): HTMLElement {
  return el('span', 'class-name', swatch(CLASS_COLOURS[speedClass]), speedClass);
}

/** A difference of times, green when it is a gain. Blank if either is missing or they are alike. */
export function timeChange(now: number | null | undefined, before: number | null | undefined): HTMLElement {
  const change = (now ?? Number.NaN) - (before ?? Number.NaN);
  if (Number.isNaN(change)) return el('span');
  if (Math.abs(change) < 0.005) return el('span', 'faint', '0.00');
  return el('span', change < 0 ? 'good' : 'error', plusMinus(change, 2));
}

export function toneOf(flight: JumpFlight): 'good' | 'warning' | 'error' {
  return (['good', 'warning', 'error'] as const)[gradeOf(flight)];
}

/** The take-off speeds that land, in tenths like the speed that they are compared with. */
export function speedsThatWork({ workingSpeeds }: JumpFlight): string {
  if (!workingSpeeds) return workingSpeeds === null ? 'none' : '';
  const [slowest, fastest] = workingSpeeds;
  return `${slowest.toFixed(1)}${fastest === Infinity ? '+' : `–${fastest.toFixed(1)}`}`;
}

/** A row of a table that is laid out as a grid. With `onclick` it is a button. */
export function gridRow(cells: readonly (Node | string)[], onclick?: () => void): HTMLElement {
  const wrapped = cells.map((cell) => (typeof cell === 'string' ? el('span', {}, cell) : cell));
  return onclick
    ? el('button', { className: 'grid-row', onclick }, ...wrapped)
    : el('div', 'grid-row', ...wrapped);
}

/** Headings as `{ text: tooltip }`. */
export function gridHead(headings: Readonly<Record<string, string>>): HTMLElement {
  const cells = Object.entries(headings).map(([text, title]) => el('span', { title }, text));
  return el('div', 'grid-row grid-head', ...cells);
}

/** A drop-down list, with its choices as `[value, label]`. */
export function fillSelect(select: HTMLSelectElement, choices: readonly (readonly [string, string])[]): void {
  select.replaceChildren(...choices.map(([value, label]) => el('option', { value }, label)));
}

/** What the floor can be coloured by. */
export const MEASURES = ['Speed', 'Curvature', 'Load', 'Hover', 'Slope', 'Bank', 'Sight'] as const;
export type Measure = (typeof MEASURES)[number];
