import { vec3d } from 'wgpu-matrix';
import {
  moveReferenceDrag,
  moveZoneDrag,
  rotateZoneDrag,
  scaleReferenceDrag,
  scaleZoneDrag,
} from '../../../editor/box-drags.ts';
import { axisMotion, levelMotion, placeAt } from '../../../editor/node-drags.ts';
import { dragAmount } from '../../../editor/pointer-geometry.ts';
import type { Workbench } from '../../../editor/workbench.ts';
import { tidyPoint } from '../../../edits/add-nodes.ts';
import { changeReference, changeZone, patched } from '../../../edits/changes.ts';
import { axesOfZone, boxAroundNodes } from '../../../edits/zone-geometry.ts';
import { createZone } from '../../../layout/create.ts';
import type { Layout } from '../../../layout/layout.ts';
import type { Zone } from '../../../layout/zone.ts';
import { type Command, EDITING } from '../../commands/commands.ts';
import { commandGroup, type Entry, selected } from './command-kit.ts';

function addZone(layout: Layout, settings: Partial<Zone>) {
  const zone = createZone(settings);
  return { layout: { ...layout, zones: [...layout.zones, zone] }, select: { zone: zone.id } };
}

/** The stem with the first number from `least` that no zone has. */
function unusedName({ zones }: Layout, stem = 'Zone', least = zones.length + 1): string {
  const names = new Set(zones.map(({ name }) => name));
  let number = least;
  while (names.has(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

export function zoneCommands(bench: Workbench): Command[] {
  const { session } = bench;
  const zone = () => session.selectedZone as Zone;
  const enabled = () => session.selectedZone !== undefined;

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
      edit: (layout, [near]) =>
        addZone(layout, {
          name: unusedName(layout),
          position: placeAt(bench, bench.cursor(), near?.node.position ?? [0, 0, 0]),
        }),
    },
    {
      id: 'zone.fit',
      title: 'Fit Zone Around Selection',
      description: 'Adds a zone round the selected nodes and the track between them.',
      keys: ['F'],
      enabled: selected(bench),
      edit: (layout, places) => {
        const box = boxAroundNodes(session.track, places);
        // A second press would hide a twin inside the first.
        const twin = layout.zones.find((other) => patched(other, box) === other);
        return twin
          ? { layout, select: { zone: twin.id } }
          : addZone(layout, { name: unusedName(layout), ...box });
      },
    },
    {
      id: 'zone.refit',
      title: 'Refit Zone to Selection',
      description: 'Moves the selected zone round the selected nodes, and keeps its settings.',
      keys: ['Shift+F'],
      enabled: () => enabled() && selected(bench)(),
      edit: (layout, places) => changeZone(layout, zone().id, boxAroundNodes(session.track, places)),
    },
    {
      id: 'zone.duplicate',
      title: 'Duplicate Zone',
      description: 'Puts a copy just ahead of it.',
      keys: ['Ctrl+D'],
      edit: (layout) => {
        const position = tidyPoint(vec3d.addScaled(zone().position, axesOfZone(zone())[2], zone().scale[2]));
        const copy = `${zone().name} copy`;
        const name = layout.zones.some((other) => other.name === copy) ? unusedName(layout, copy, 2) : copy;
        return addZone(layout, { ...zone(), name, position });
      },
    },
    {
      id: 'zone.mute',
      title: 'Mute Zone',
      description: 'Keeps the zone, with no effect.',
      keys: ['M'],
      checked: () => session.selectedZone?.muted ?? false,
      edit: (layout) => changeZone(layout, zone().id, { muted: !zone().muted }),
    },
    {
      id: 'zone.delete',
      title: 'Delete Zone',
      keys: ['D', 'Delete'],
      edit: (layout) => ({ ...layout, zones: layout.zones.filter((other) => other !== zone()) }),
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
