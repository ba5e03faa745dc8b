import { jumpZonesOf } from '../layout/jump-zone.ts';
import type { Layout } from '../layout/layout.ts';

/** All that a flight depends on besides the track. A Layout will do. With no `jumpZones`, the track's own act. */
export type Conditions = Pick<Layout, 'play' | 'zones' | 'jumpZones'>;

/**
 * Only the conditions, with the jump zones of `layout` if they name none.
 * @internal
 */
export function conditionsOf({ play, zones, jumpZones }: Conditions, layout?: Layout): Required<Conditions> {
  return { play, zones, jumpZones: jumpZonesOf({ jumpZones: jumpZones ?? layout?.jumpZones }) };
}

/** @internal */
export function areSame(a: Conditions, b: Conditions): boolean {
  return a.play === b.play && a.zones === b.zones && jumpZonesOf(a) === jumpZonesOf(b);
}
