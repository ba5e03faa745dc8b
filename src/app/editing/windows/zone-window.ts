import type { Workbench } from '../../../editor/workbench.ts';
import { describeStretches, governedStretches, type Stretch } from '../../../editor/zone-stretches.ts';
import { changeZone } from '../../../edits/changes.ts';
import { rgba } from '../../../gpu/colour.ts';
import { DrawList } from '../../../gpu/draw-list.ts';
import { quantityOf } from '../../../layout/key-kinds.ts';
import { ZONE_KEYS } from '../../../layout/keys.ts';
import type { Layout } from '../../../layout/layout.ts';
import type { Zone } from '../../../layout/zone.ts';
import { triple } from '../../../math/vector.ts';
import type { App } from '../../app.ts';
import { COORDINATE, decimals, Form } from '../../widgets/form.ts';
import type { Icon } from '../../widgets/icons.ts';
import { iconButton } from '../../widgets/icons.ts';
import type { ToolWindow } from '../../widgets/tool-windows.ts';
import { COLOURS } from '../colours.ts';
import { addItemList } from './item-list.ts';
import { addZoneFields } from './zone-fields.ts';

/** With more spans than this, the stretches wait for the end of a drag. */
const LIVE_SPANS = 500;

type StretchesOf = (zone: Zone) => readonly Stretch[];

function followStretches({ session }: App): StretchesOf {
  let layout: Layout | undefined;
  let stretches = new Map<number, Stretch[]>();
  return (zone) => {
    const wanted = session.track.index.size > LIVE_SPANS ? session.settledLayout : session.layout;
    if (wanted !== layout) stretches = governedStretches(session.track);
    layout = wanted;
    return stretches.get(zone.id) ?? [];
  };
}

function describe(layout: Layout, zone: Zone, stretches: readonly Stretch[]): string {
  if (stretches.length === 0) return zone.muted ? 'Muted' : 'Governs no track';
  const length = stretches.reduce((sum, stretch) => sum + stretch.length, 0);
  return `${Math.round(length)} units: ${describeStretches(layout, stretches)}`;
}

function addZoneList(form: Form, { session, commands }: App, stretchesOf: StretchesOf): void {
  const choose = (index: number) => session.select({ zone: session.layout.zones[index].id });
  const button = (index: number, icon: Icon, id: string) =>
    iconButton(icon, commands.get(id).title, () => {
      choose(index);
      commands.run(id);
    });
  const rows = () =>
    session.layout.zones.map((zone, index) => ({
      title: zone.name,
      detail: describe(session.layout, zone, stretchesOf(zone)),
      selected: zone.id === session.selection.zone,
      dimmed: zone.muted,
      choose: () => choose(index),
      buttons: () => [
        button(index, zone.muted ? 'hidden' : 'eye', 'zone.mute'),
        button(index, 'copy', 'zone.duplicate'),
      ],
    }));
  addItemList(
    form,
    'Zones',
    rows,
    'A zone is a box that changes gravity, grip or drag. Add one, or select nodes and fit one round them.',
  );
  form.buttons({
    Add: 'zone.add',
    Fit: 'zone.fit',
    'Import XML…': 'file.load-xml',
    'Export XML…': 'file.export-zones',
  });
}

function showStretches({ session, viewport }: App, stretchesOf: StretchesOf): void {
  const list = new DrawList('through');
  let drawn: readonly unknown[] = [];
  const prepare = () => {
    const { layout, settledLayout, selectedZone } = session;
    if (drawn[0] === layout && drawn[1] === settledLayout && drawn[2] === selectedZone) return;
    drawn = [layout, settledLayout, selectedZone];
    list.clear();
    for (const zone of layout.zones) {
      const colour = rgba(zone === selectedZone ? COLOURS.selected : COLOURS.zone);
      for (const { points } of stretchesOf(zone)) list.polyline(points, colour, 4);
    }
  };
  viewport.addLayer({ contexts: ['zones'], lists: [list], prepare });
  session.settled.on(() => viewport.invalidate());
}

export function fillZoneWindow(app: App, { session }: Workbench, { body }: ToolWindow): void {
  const change = (layout: Layout, patch: Partial<Zone>) =>
    changeZone(layout, (session.selectedZone as Zone).id, patch);
  const stretchesOf = followStretches(app);
  const form = Form.in(app, body);
  addZoneList(form, app, stretchesOf);
  showStretches(app, stretchesOf);
  form.field<string>('Name', '', {
    read: () => session.selectedZone?.name,
    view: 'text',
    edit: (layout, name) => change(layout, { name }),
  });
  addZoneFields(form, () => session.selectedZone);
  const box = form.folder('Box');
  for (const [key, name] of [
    ['position', 'Position'],
    ['scale', 'Size'],
    ['rotation', 'Rotation'],
  ] as const) {
    for (const [axis, letter] of ['X', 'Y', 'Z'].entries()) {
      box.field<number>(`${name} ${letter}`, 0, {
        ...decimals(2, 0.2),
        ...(key === 'position' ? COORDINATE : quantityOf(ZONE_KEYS, key)),
        read: () => session.selectedZone?.[key][axis],
        edit: (layout, value) =>
          change(layout, { [key]: triple((session.selectedZone as Zone)[key].with(axis, value)) }),
      });
    }
  }
}
