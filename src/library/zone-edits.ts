// The editor's edits of zones, by id. Each returns a new layout that is within the limits, or throws an InputError.
import * as changes from '../edits/changes.ts';
import { boxAroundNodes } from '../edits/zone-geometry.ts';
import type { Layout, NodeId } from '../layout/layout.ts';
import type { Zone, ZoneId } from '../layout/zone.ts';
import { Track } from '../track/track.ts';
import { nodesWith, withinLimits, zoneWith } from './arguments.ts';

/** Takes a zone from `createZone`. */
export function addZone(layout: Layout, zone: Zone): Layout {
  return withinLimits({ ...layout, zones: [...layout.zones.filter(({ id }) => id !== zone.id), zone] });
}

export function changeZone(layout: Layout, id: ZoneId, change: Partial<Omit<Zone, 'id'>>): Layout {
  return withinLimits(changes.changeZone(layout, zoneWith(layout, id).id, { ...change, id }));
}

export function removeZone(layout: Layout, id: ZoneId): Layout {
  return { ...layout, zones: layout.zones.toSpliced(layout.zones.indexOf(zoneWith(layout, id)), 1) };
}

/** Lays the zone's box round the track between the nodes, with room for walls and a craft. */
export function fitZoneToNodes(layout: Layout, id: ZoneId, nodes: readonly NodeId[]): Layout {
  return changeZone(layout, id, boxAroundNodes(new Track(withinLimits(layout)), nodesWith(layout, nodes)));
}
