// The editor's edits of zones, by id. Each returns a new layout that is within the limits, or throws an InputError.

import * as changes from '../edits/changes.ts';
import { boxAroundNodes } from '../edits/zone-geometry.ts';
import { createZone, reserveIds } from '../layout/create.ts';
import { ZONE_KEYS } from '../layout/keys.ts';
import type { Layout, NodeId } from '../layout/layout.ts';
import type { Zone, ZoneId } from '../layout/zone.ts';
import { Track } from '../track/track.ts';
import { nodesWith, withinLimits, zoneWith } from './arguments.ts';
import { checkedChange } from './checked-change.ts';

export type ZoneChange = Partial<Omit<Zone, 'id'>>;

export function addZone(layout: Layout, settings: ZoneChange = {}): { layout: Layout; zone: Zone } {
  reserveIds(layout);
  const zone = createZone(checkedChange(ZONE_KEYS, settings));
  return { layout: withinLimits({ ...layout, zones: [...layout.zones, zone] }), zone };
}

export function changeZone(layout: Layout, id: ZoneId, change: ZoneChange): Layout {
  return withinLimits(changes.changeZone(layout, zoneWith(layout, id).id, checkedChange(ZONE_KEYS, change)));
}

export function removeZone(layout: Layout, id: ZoneId): Layout {
  return { ...layout, zones: layout.zones.toSpliced(layout.zones.indexOf(zoneWith(layout, id)), 1) };
}

/** Lays the zone's box round the track between the nodes, with room for walls and a craft. */
export function fitZoneToNodes(layout: Layout, id: ZoneId, nodes: readonly NodeId[]): Layout {
  return changeZone(layout, id, boxAroundNodes(new Track(withinLimits(layout)), nodesWith(layout, nodes)));
}
