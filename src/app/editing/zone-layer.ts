import { edgesOfZone } from '../../edits/zone-geometry.ts';
import { rgba } from '../../gpu/colour.ts';
import { DrawList } from '../../gpu/draw-list.ts';
import { axesOfEuler } from '../../math/euler.ts';
import type { App } from '../app.ts';
import { ALWAYS } from '../commands/commands.ts';
import { COLOURS } from './colours.ts';

/** Opacities. Outside their own mode zones are only faint outlines, since one may enclose the whole track. */
const FACES = 0.06;
const FAINT_EDGES = 0.4;

export function installZoneLayer({ session, viewport, commands }: App): void {
  const list = new DrawList('through');
  let drawn: readonly unknown[] = [];
  const prepare = () => {
    const { zones } = session.layout;
    const { mode } = commands;
    if (drawn[0] === zones && drawn[1] === session.selection.zone && drawn[2] === mode) return;
    drawn = [zones, session.selection.zone, mode];
    list.clear();
    for (const zone of zones) {
      const editing = mode === 'zones';
      const chosen = editing && zone.id === session.selection.zone;
      const colour = chosen ? COLOURS.selected : zone.muted ? COLOURS.muted : COLOURS.zone;
      if (editing) {
        const faces = rgba(colour, zone.muted ? 0 : FACES);
        list.box(zone.position, axesOfEuler(zone.rotation), zone.scale, faces, rgba(colour), 2);
      } else for (const [from, to] of edgesOfZone(zone)) list.line(from, to, rgba(colour, FAINT_EDGES), 1);
    }
  };
  viewport.addLayer({ contexts: ALWAYS, lists: [list], prepare });
}
