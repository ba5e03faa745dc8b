import type { Layout } from '../layout/layout.ts';
import { hashValues, layoutHash } from '../sim/replay/hash.ts';

/** A layout's own id, or else one from its track and name. Best laps hang on it, so no release may change it. */
export function layoutIdOf(layout: Layout): string {
  return layout.id || hashValues([layoutHash(layout), layout.name], undefined);
}
