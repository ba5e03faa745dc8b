// The windows of both kinds of zone: a list, the selected zone's name, its settings and its box.
import type { Workbench } from '../../../editor/workbench.ts';
import {
  describeStretches,
  governedStretches,
  jumpZoneStretches,
  type Stretch,
} from '../../../editor/zone-stretches.ts';
import { changeZoneFrame } from '../../../edits/changes.ts';
import { rgba } from '../../../gpu/colour.ts';
import { DrawList } from '../../../gpu/draw-list.ts';
import { type JumpZone, jumpZonesOf } from '../../../layout/jump-zone.ts';
import { quantityOf } from '../../../layout/key-kinds.ts';
import { ZONE_KEYS } from '../../../layout/keys.ts';
import type { Layout } from '../../../layout/layout.ts';
import type { Zone, ZoneFrame, ZoneId } from '../../../layout/zone.ts';
import { triple } from '../../../math/vector.ts';
import type { Track } from '../../../track/track.ts';
import type { App } from '../../app.ts';
import { COORDINATE, decimals, Form } from '../../widgets/form.ts';
import type { Icon } from '../../widgets/icons.ts';
import { iconButton } from '../../widgets/icons.ts';
import type { ToolWindow } from '../../widgets/tool-windows.ts';
import { COLOURS } from '../colours.ts';
import { addItemList } from './item-list.ts';
import { addJumpZoneFields } from './jump-zone-fields.ts';
import { addZoneFields } from './zone-fields.ts';

/** With more spans than this, the stretches wait for the end of a drag. */
const LIVE_SPANS = 500;

interface Kind<Box extends ZoneFrame = ZoneFrame> {
  readonly listName: string;
  readonly whenEmpty: string;
  readonly whenIdle: string;
  readonly colour: string;
  /** As `{ label: command id }`. */
  readonly buttons: Readonly<Record<string, string>>;
  zonesOf(layout: Layout): readonly Box[];
  stretchesOn(track: Track): Map<ZoneId, Stretch[]>;
  addSettings(form: Form, zoneOf: () => Box | undefined): void;
}

const PHYSICS: Kind<Zone> = {
  listName: 'Zones',
  whenEmpty:
    'A zone is a box that changes gravity, grip or drag. Add one, or select nodes and fit one round them.',
  whenIdle: 'Governs no track',
  colour: COLOURS.zone,
  buttons: {
    Add: 'zone.add',
    Fit: 'zone.fit',
    'Import XML…': 'file.load-xml',
    'Export XML…': 'file.export-zones',
  },
  zonesOf: ({ zones }) => zones,
  stretchesOn: governedStretches,
  addSettings: addZoneFields,
};

const JUMP: Kind<JumpZone> = {
  listName: 'Jump zones',
  whenEmpty:
    'A jump zone is a box that multiplies the engine and pushes the craft, by its own amounts in each class. Add one, or select nodes and fit one round them.',
  // One that hangs over a jump still acts on what flies through it.
  whenIdle: 'Clear of the centre line',
  colour: COLOURS.jumpZone,
  buttons: { Add: 'jump-zone.add', Fit: 'jump-zone.fit' },
  zonesOf: jumpZonesOf,
  stretchesOn: jumpZoneStretches,
  addSettings: addJumpZoneFields,
};

type StretchesOf = (zone: ZoneFrame) => readonly Stretch[];

function followStretches({ session }: App, kind: Kind): StretchesOf {
  let layout: Layout | undefined;
  let stretches = new Map<ZoneId, Stretch[]>();
  return (zone) => {
    const wanted = session.track.index.size > LIVE_SPANS ? session.settledLayout : session.layout;
    if (wanted !== layout) stretches = kind.stretchesOn(session.track);
    layout = wanted;
    return stretches.get(zone.id) ?? [];
  };
}

function addZoneList(form: Form, { session, commands }: App, kind: Kind, stretchesOf: StretchesOf): void {
  const choose = (index: number) => session.select({ zone: kind.zonesOf(session.layout)[index].id });
  const button = (index: number, icon: Icon, id: string) =>
    iconButton(icon, commands.get(id).title, () => {
      choose(index);
      commands.run(id);
    });
  const describe = (zone: ZoneFrame) => {
    const stretches = stretchesOf(zone);
    if (stretches.length === 0) return zone.muted ? 'Muted' : kind.whenIdle;
    const length = stretches.reduce((sum, stretch) => sum + stretch.length, 0);
    return `${Math.round(length)} units: ${describeStretches(session.layout, stretches)}`;
  };
  const rows = () =>
    kind.zonesOf(session.layout).map((zone, index) => ({
      title: zone.name,
      detail: describe(zone),
      selected: zone.id === session.selection.zone,
      dimmed: zone.muted,
      choose: () => choose(index),
      buttons: () => [
        button(index, zone.muted ? 'hidden' : 'eye', 'zone.mute'),
        button(index, 'copy', 'zone.duplicate'),
      ],
    }));
  addItemList(form, kind.listName, rows, kind.whenEmpty);
  form.buttons(kind.buttons);
}

function showStretches({ session, viewport }: App, kind: Kind, stretchesOf: StretchesOf): void {
  const list = new DrawList('through');
  let drawn: readonly unknown[] = [];
  const prepare = () => {
    const { layout, settledLayout, selectedBox } = session;
    if (drawn[0] === layout && drawn[1] === settledLayout && drawn[2] === selectedBox) return;
    drawn = [layout, settledLayout, selectedBox];
    list.clear();
    for (const zone of kind.zonesOf(layout)) {
      const colour = rgba(zone === selectedBox ? COLOURS.selected : kind.colour);
      for (const { points } of stretchesOf(zone)) list.polyline(points, colour, 4);
    }
  };
  viewport.addLayer({ contexts: ['zones'], lists: [list], prepare });
  session.settled.on(() => viewport.invalidate());
}

function fill<Box extends ZoneFrame>(app: App, body: HTMLElement, kind: Kind<Box>): void {
  const { session } = app;
  const zoneOf = () => kind.zonesOf(session.layout).find(({ id }) => id === session.selection.zone);
  const change = (layout: Layout, patch: Partial<ZoneFrame>) =>
    changeZoneFrame(layout, (zoneOf() as Box).id, patch);
  const stretchesOf = followStretches(app, kind);
  const form = Form.in(app, body);
  addZoneList(form, app, kind, stretchesOf);
  showStretches(app, kind, stretchesOf);
  form.field<string>('Name', '', {
    read: () => zoneOf()?.name,
    view: 'text',
    edit: (layout, name) => change(layout, { name }),
  });
  kind.addSettings(form, zoneOf);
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
        read: () => zoneOf()?.[key][axis],
        edit: (layout, value) => change(layout, { [key]: triple((zoneOf() as Box)[key].with(axis, value)) }),
      });
    }
  }
}

export const fillZoneWindow = (app: App, _: Workbench, { body }: ToolWindow): void =>
  fill(app, body, PHYSICS);
export const fillJumpZoneWindow = (app: App, _: Workbench, { body }: ToolWindow): void =>
  fill(app, body, JUMP);
