import { vec3d } from 'wgpu-matrix';
import {
  moveReferenceDrag,
  moveZoneDrag,
  rotateZoneDrag,
  scaleReferenceDrag,
  scaleZoneDrag,
} from '../../../editor/box-drags.ts';
import { axisMotion, levelMotion, placeAt } from '../../../editor/node-drags.ts';
import { pickStep } from '../../../editor/picking.ts';
import { dragAmount } from '../../../editor/pointer-geometry.ts';
import type { EditResult } from '../../../editor/session.ts';
import type { Workbench } from '../../../editor/workbench.ts';
import { tidyPoint } from '../../../edits/add-nodes.ts';
import {
  addJumpZone,
  addZone,
  changeReference,
  changeZoneFrame,
  patched,
  removeJumpZone,
  removeZone,
} from '../../../edits/changes.ts';
import {
  axesOfZone,
  boxAroundNodes,
  jumpBoxAroundNodes,
  rotationAlong,
} from '../../../edits/zone-geometry.ts';
import { allZonesOf, DEFAULT_JUMP_ZONE, jumpZonesOf } from '../../../layout/jump-zone.ts';
import type { Layout } from '../../../layout/layout.ts';
import type { NodePlace } from '../../../layout/lookup.ts';
import type { ZoneFrame, ZoneId } from '../../../layout/zone.ts';
import type { Track } from '../../../track/track.ts';
import { type Command, EDITING } from '../../commands/commands.ts';
import { commandGroup, type EditCommand, type Entry, selected } from './command-kit.ts';

interface ZoneKind {
  /** What the names of new ones start with. */
  readonly stem: string;
  zonesOf(layout: Layout): readonly ZoneFrame[];
  add(layout: Layout, settings: Partial<ZoneFrame>): { layout: Layout; zone: ZoneFrame };
  remove(layout: Layout, id: ZoneId): Layout;
  /** `pitch` is that of a zone which is being fitted again. */
  boxAround(track: Track, places: readonly NodePlace[], pitch?: number): Partial<ZoneFrame>;
}

const PHYSICS: ZoneKind = {
  stem: 'Zone',
  zonesOf: ({ zones }) => zones,
  add: addZone,
  remove: removeZone,
  boxAround: (track, places) => boxAroundNodes(track, places),
};
const JUMP: ZoneKind = {
  stem: 'Jump zone',
  zonesOf: jumpZonesOf,
  add: addJumpZone,
  remove: removeJumpZone,
  boxAround: jumpBoxAroundNodes,
};

/** The stem with the first number from `least` that no zone has. */
function unusedName(layout: Layout, stem: string, least: number): string {
  const names = new Set(allZonesOf(layout).map(({ name }) => name));
  let number = least;
  while (names.has(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

function addAndSelect(layout: Layout, kind: ZoneKind, settings: Partial<ZoneFrame>): EditResult {
  const name = unusedName(layout, kind.stem, kind.zonesOf(layout).length + 1);
  const added = kind.add(layout, { name, ...settings });
  return { layout: added.layout, select: { zone: added.zone.id } };
}

export function zoneCommands(bench: Workbench): Command[] {
  const { session } = bench;
  const zone = () => session.selectedBox as ZoneFrame;
  const ownKind = () => (session.selectedZone ? PHYSICS : JUMP);
  const enabled = () => session.selectedBox !== undefined;
  const atMouse = ([near]: readonly NodePlace[]) =>
    placeAt(bench, bench.cursor(), near?.node.position ?? [0, 0, 0]);
  const fitting =
    (kind: ZoneKind): EditCommand['edit'] =>
    (layout, places) => {
      const box = kind.boxAround(session.track, places);
      // A second press would hide a twin inside the first.
      const twin = kind.zonesOf(layout).find((other) => patched(other, box) === other);
      return twin ? { layout, select: { zone: twin.id } } : addAndSelect(layout, kind, box);
    };
  const scale = (name: string, keys: string[], axes: number[]): Entry => ({
    id: `zone.scale-${axes.join('')}`,
    title: `Scale Zone on ${name}`,
    keys,
    follow: (start) => scaleZoneDrag(bench, start, axes),
  });
  return commandGroup(bench, { group: 'Physics mod zones', menu: 'Zone', contexts: ['zones'], enabled }, [
    {
      id: 'zone.add',
      title: 'Add Zone',
      description: 'Adds a zone at the mouse.',
      keys: ['A'],
      enabled: () => true,
      edit: (layout, places) => addAndSelect(layout, PHYSICS, { position: atMouse(places) }),
    },
    {
      id: 'zone.fit',
      title: 'Fit Zone Around Selection',
      description: 'Adds a zone round the selected nodes and the track between them.',
      keys: ['F'],
      enabled: selected(bench),
      edit: fitting(PHYSICS),
    },
    {
      id: 'jump-zone.add',
      title: 'Add Jump Zone',
      description: 'Adds a jump zone at the mouse, which points along any track there.',
      keys: ['J'],
      enabled: () => true,
      edit: (layout, places) => {
        // One that holds track and ignores it could push craft backwards.
        const step = pickStep(session.track, bench.cursor(), DEFAULT_JUMP_ZONE.scale[0] / 2);
        const box = step
          ? { position: tidyPoint(step[0]), rotation: rotationAlong(vec3d.subtract(step[1], step[0])) }
          : { position: atMouse(places) };
        return addAndSelect(layout, JUMP, box);
      },
    },
    {
      id: 'jump-zone.fit',
      title: 'Fit Jump Zone Around Selection',
      description: 'Adds a jump zone round the selected nodes, which points from the first to the last.',
      keys: ['Shift+J'],
      enabled: selected(bench),
      edit: fitting(JUMP),
    },
    {
      id: 'zone.refit',
      title: 'Refit Zone to Selection',
      description: 'Moves the selected zone round the selected nodes, and keeps its settings.',
      keys: ['Shift+F'],
      enabled: () => enabled() && selected(bench)(),
      edit: (layout, places) =>
        changeZoneFrame(layout, zone().id, ownKind().boxAround(session.track, places, zone().rotation[0])),
    },
    {
      id: 'zone.duplicate',
      title: 'Duplicate Zone',
      description: 'Puts a copy just ahead of it.',
      keys: ['Ctrl+D'],
      edit: (layout) => {
        const position = tidyPoint(vec3d.addScaled(zone().position, axesOfZone(zone())[2], zone().scale[2]));
        const copy = `${zone().name} copy`;
        const name = allZonesOf(layout).some((other) => other.name === copy)
          ? unusedName(layout, copy, 2)
          : copy;
        return addAndSelect(layout, ownKind(), { ...zone(), name, position });
      },
    },
    {
      id: 'zone.mute',
      title: 'Mute Zone',
      description: 'Keeps the zone, with no effect.',
      keys: ['M'],
      checked: () => session.selectedBox?.muted ?? false,
      edit: (layout) => changeZoneFrame(layout, zone().id, { muted: !zone().muted }),
    },
    {
      id: 'zone.delete',
      title: 'Delete Zone',
      keys: ['D', 'Delete'],
      edit: (layout) => ownKind().remove(layout, zone().id),
    },
    {
      id: 'zone.move-level',
      title: 'Move Zone on X/Z',
      keys: ['Space'],
      follow: (start) => moveZoneDrag(bench, levelMotion(start)),
    },
    {
      id: 'zone.move-up',
      title: 'Move Zone on Y',
      keys: ['Shift+Space'],
      follow: (start) => moveZoneDrag(bench, axisMotion(start, 1)),
    },
    {
      id: 'zone.rotate',
      title: 'Rotate Zone',
      keys: ['R'],
      follow: (start) => rotateZoneDrag(bench, (now) => dragAmount(start, now) / 2),
    },
    scale('All Axes', ['S'], [0, 1, 2]),
    ...['X', 'Y', 'Z'].map((name, axis) => scale(name, [`S+${name}`], [axis])),
  ]);
}

export function referenceCommands(bench: Workbench): Command[] {
  const { session } = bench;
  const enabled = () => session.layout.reference?.locked === false;
  const exists = () => session.layout.reference !== null;
  return commandGroup(bench, { group: 'Reference image', menu: 'Edit/Reference Image', enabled }, [
    {
      id: 'reference.move-level',
      title: 'Move Image on X/Z',
      keys: ['R+Space'],
      follow: (start) => moveReferenceDrag(bench, levelMotion(start)),
    },
    {
      id: 'reference.move-up',
      title: 'Move Image on Y',
      keys: ['Shift+R+Space'],
      follow: (start) => moveReferenceDrag(bench, axisMotion(start, 1)),
    },
    {
      id: 'reference.scale',
      title: 'Scale Image',
      keys: ['Shift+R'],
      follow: (start) => scaleReferenceDrag(bench, start),
    },
    {
      id: 'reference.lock',
      title: 'Lock Image',
      description: 'Keeps the reference image from being moved or scaled.',
      keys: ['R R'],
      enabled: exists,
      checked: () => session.layout.reference?.locked ?? false,
      edit: (layout) => changeReference(layout, { locked: enabled() }),
    },
    {
      id: 'reference.clear',
      title: 'Clear Reference Image',
      menu: 'Edit',
      contexts: EDITING,
      enabled: exists,
      edit: (layout) => ({ ...layout, reference: null }),
    },
  ]);
}
