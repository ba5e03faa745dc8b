// What the options do with a layout's blockout.
import { whyAstray } from '../../edits/blockout/astray.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout } from '../../layout/layout.ts';
import type { Triple } from '../../math/vector.ts';

export interface BlockoutOptions {
  /** The path of a model, or false to leave out the layout's own. */
  readonly blockout?: string | false;
  readonly blockoutUp?: 'y' | 'z';
  readonly blockoutAt?: Triple;
  readonly blockoutScale?: number;
  readonly blockoutTurn?: number;
}

/** The file that the options have read as a blockout, if any. */
export const blockoutFile = ({ blockout }: BlockoutOptions): string | undefined => blockout || undefined;

/** The blockout may be the layout's own. */
export function placeBlockout(layout: Layout, options: BlockoutOptions): Layout {
  if (options.blockoutUp && !options.blockout) throw new InputError('--blockout-up needs --blockout FILE');
  const placing = { position: options.blockoutAt, scale: options.blockoutScale, turn: options.blockoutTurn };
  const given = Object.entries(placing).filter(([, value]) => value !== undefined);
  if (given.length === 0) return layout;
  if (!layout.blockout) throw new InputError('there is no blockout to place; give one with --blockout FILE');
  return { ...layout, blockout: { ...layout.blockout, ...Object.fromEntries(given) } };
}

/** For a model that was just read, of what the options left as its file has it. */
export function doubtsAboutBlockout(layout: Layout, options: BlockoutOptions): string[] {
  const astray = options.blockout ? whyAstray(layout) : undefined;
  if (astray?.fault === 'size' && !options.blockoutScale) return [`${astray.why}; --blockout-scale sizes it`];
  return astray?.fault === 'place' && !options.blockoutAt ? [`${astray.why}; --blockout-at moves it`] : [];
}
