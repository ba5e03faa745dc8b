// The editor's edits of zones, by id. Each returns a new layout that is within the limits, or throws an InputError.

import * as changes from '../edits/changes.ts';
import { boxAroundNodes, jumpBoxAroundNodes } from '../edits/zone-geometry.ts';
import { reserveIds } from '../layout/create.ts';
import type { JumpZone } from '../layout/jump-zone.ts';
import { JUMP_ZONE_KEYS, ZONE_KEYS } from '../layout/keys.ts';
import type { Layout, NodeId } from '../layout/layout.ts';
import type { Zone, ZoneId } from '../layout/zone.ts';
import { Track } from '../track/track.ts';
import { jumpZoneWith, nodesWith, withinLimits, zoneWith } from './arguments.ts';
import { checkedChange } from './checked-change.ts';

export type ZoneChange = Partial<Omit<Zone, 'id'>>;
export type JumpZoneChange = Partial<Omit<JumpZone, 'id'>>;

export function addZone(layout: Layout, settings: ZoneChange = {}): { layout: Layout; zone: Zone } {
  reserveIds(layout);
  const added = changes.addZone(layout, checkedChange(ZONE_KEYS, settings));
  return { ...added, layout: withinLimits(added.layout) };
}

export function changeZone(layout: Layout, id: ZoneId, change: ZoneChange): Layout {
  return withinLimits(changes.changeZone(layout, zoneWith(layout, id).id, checkedChange(ZONE_KEYS, change)));
}

export function removeZone(layout: Layout, id: ZoneId): Layout {
  return changes.removeZone(layout, zoneWith(layout, id).id);
}

/** Lays the zone's box round the track between the nodes, with room for walls and a craft. */
export function fitZoneToNodes(layout: Layout, id: ZoneId, nodes: readonly NodeId[]): Layout {
  return changeZone(layout, id, boxAroundNodes(new Track(withinLimits(layout)), nodesWith(layout, nodes)));
}

export function addJumpZone(
  layout: Layout,
  settings: JumpZoneChange = {},
): { layout: Layout; zone: JumpZone } {
  reserveIds(layout);
  const added = changes.addJumpZone(layout, checkedChange(JUMP_ZONE_KEYS, settings));
  return { ...added, layout: withinLimits(added.layout) };
}

export function changeJumpZone(layout: Layout, id: ZoneId, change: JumpZoneChange): Layout {
  return withinLimits(
    changes.changeJumpZone(layout, jumpZoneWith(layout, id).id, checkedChange(JUMP_ZONE_KEYS, change)),
  );
}

export function removeJumpZone(layout: Layout, id: ZoneId): Layout {
  return changes.removeJumpZone(layout, jumpZoneWith(layout, id).id);
}

/** As `fitZoneToNodes`. The zone points from the first node to the last, and keeps its pitch. */
export function fitJumpZoneToNodes(layout: Layout, id: ZoneId, nodes: readonly NodeId[]): Layout {
  const track = new Track(withinLimits(layout));
  const [pitch] = jumpZoneWith(layout, id).rotation;
  return changeJumpZone(layout, id, jumpBoxAroundNodes(track, nodesWith(layout, nodes), pitch));
}
