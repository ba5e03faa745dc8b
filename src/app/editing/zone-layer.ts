import { vec3d } from 'wgpu-matrix';
import { axesOfZone, edgesOfZone } from '../../edits/zone-geometry.ts';
import { type Colour, rgba } from '../../gpu/colour.ts';
import { DrawList } from '../../gpu/draw-list.ts';
import { allZonesOf, isJumpZone, type JumpZone } from '../../layout/jump-zone.ts';
import { SPEED_CLASSES } from '../../layout/modes.ts';
import { axesOfEuler } from '../../math/euler.ts';
import type { App } from '../app.ts';
import { ALWAYS } from '../commands/commands.ts';
import { COLOURS } from './colours.ts';

/** Opacities. Outside their own mode zones are only faint outlines, since one may enclose the whole track. */
const FACES = 0.06;
const FAINT_EDGES = 0.4;
/** Shares: of the box's length that the arrow takes, and of the box's shortest side that its head does. */
const [ARROW, HEAD] = [0.8, 0.4];

/** Points the way that a class is pushed. Where it is not, a thin one points the way that a push would go. */
function drawPush(list: DrawList, zone: JumpZone, speedClass: number, colour: Colour, width: number): void {
  const [right, up, forward] = axesOfZone(zone);
  // On the box's top it is clear of the gizmo and of the track.
  const lid = vec3d.addScaled(zone.position, up, Math.abs(zone.scale[1]) / 2);
  const push = zone.push[speedClass];
  const way = push < 0 ? -1 : 1;
  const head = HEAD * Math.min(...zone.scale.map(Math.abs));
  const reach = (way * ARROW * Math.abs(zone.scale[2])) / 2;
  const [tail, neck, tip] = [-reach, reach - way * head, reach].map((at) =>
    vec3d.addScaled(lid, forward, at),
  );
  const barbs = [right, up].flatMap((axis) =>
    [-head, head].map((out) => vec3d.addScaled(neck, axis, out / 2)),
  );
  for (const from of [tail, ...barbs]) list.line(from, tip, colour, push === 0 ? width / 3 : width);
}

export function installZoneLayer({ session, viewport, commands }: App): void {
  const list = new DrawList('through');
  let drawn: readonly unknown[] = [];
  const prepare = () => {
    const { layout, selection } = session;
    const { mode } = commands;
    const wanted = [layout.zones, layout.jumpZones, layout.play.speedClass, selection.zone, mode];
    if (wanted.every((part, at) => part === drawn[at])) return;
    drawn = wanted;
    list.clear();
    const editing = mode === 'zones';
    for (const zone of allZonesOf(layout)) {
      const own = isJumpZone(zone) ? COLOURS.jumpZone : COLOURS.zone;
      const colour =
        editing && zone.id === selection.zone ? COLOURS.selected : zone.muted ? COLOURS.muted : own;
      if (editing) {
        const faces = rgba(colour, zone.muted ? 0 : FACES);
        list.box(zone.position, axesOfEuler(zone.rotation), zone.scale, faces, rgba(colour), 2);
      } else for (const [from, to] of edgesOfZone(zone)) list.line(from, to, rgba(colour, FAINT_EDGES), 1);
      // In flight it would lie across the road.
      if (!isJumpZone(zone) || mode === 'play') continue;
      const arrow = rgba(zone.muted ? COLOURS.muted : own, editing ? 1 : FAINT_EDGES);
      drawPush(list, zone, SPEED_CLASSES.indexOf(layout.play.speedClass), arrow, editing ? 4 : 2);
    }
  };
  viewport.addLayer({ contexts: ALWAYS, lists: [list], prepare });
}
