import type { Outing } from '../../../play/outing.ts';
import type { AnyProgramme } from '../../../play/programmes.ts';
import { el } from '../../widgets/dom.ts';
import type { Minimap } from './minimap.ts';

/** The part of the HUD in which a time trial and a race differ. */
export interface Board {
  readonly session: Outing<AnyProgramme>;
  /** For the top left corner, and for above the headline. */
  readonly corner: HTMLElement;
  readonly top?: HTMLElement;
  /** What lies over the whole view, and is not hidden with the HUD. */
  readonly sheet?: HTMLElement;
  readonly headline: string;
  /** Who is flying, unless it is the player. */
  readonly driver: string;
  readonly energy: number;
  refresh(map: Minimap): void;
}

interface Part {
  readonly element: HTMLElement;
}

export const group = (className: string, ...parts: Part[]): HTMLElement =>
  el('div', className, ...parts.map(({ element }) => element));

export const labelled = (label: string, { element }: Part, className = 'hud-row'): HTMLElement =>
  el('div', className, el('span', 'hud-label', label), element);
