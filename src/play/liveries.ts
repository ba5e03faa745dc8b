import type { Racer } from '../sim/field/racer.ts';

/** How a craft is painted and built. Colours that the colour-blind confuse differ in trim and in design. */
export interface Livery {
  readonly name: string;
  /** Both are `#rrggbb`. */
  readonly colour: string;
  readonly trim: string;
  /** See `CraftDrawing.design`. */
  readonly design: number;
}

const [LIGHT, DARK] = ['#dbe0eb', '#1a1c26'];

/** The first is a person's. */
export const LIVERIES: readonly Livery[] = [
  ['Orange', '#ff5a2e', LIGHT],
  ['Blue', '#3d6bff', LIGHT],
  ['Yellow', '#ffe433', DARK],
  ['Green', '#12b886', DARK],
  ['Pink', '#ff8ad8', LIGHT],
  ['White', '#f4f6fa', DARK],
  ['Violet', '#a23dff', DARK],
  ['Cyan', '#5ce1ff', LIGHT],
].map(([name, colour, trim], design) => ({ name, colour, trim, design }));

/** A person starts last, so only a full field with none gives the first livery to a modelled driver. */
export function liveryOf({ entrant, index }: Pick<Racer, 'entrant' | 'index'>): Livery {
  return LIVERIES[entrant === 'person' ? 0 : (index + 1) % LIVERIES.length];
}
