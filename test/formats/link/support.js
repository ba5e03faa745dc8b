import { deflateSync } from 'node:zlib';
import { fragmentOf } from '../../../src/formats/link/fragment.ts';
import { BestLaps } from '../../../src/play/best-laps.ts';
import { flyLaps, play } from '../../play/support.js';

export const PAGE = 'https://example.org/hoverline/';

/** A link to any content, as another program might make it. */
export const linkHolding = (content, page = PAGE) => `${page}#${fragmentOf(deflateSync(content))}`;

/** A player's lap from a standing start. */
export function lapOn(layout) {
  const bests = new BestLaps();
  flyLaps(play(layout, {}, bests), 1);
  return bests.latest;
}
