// Height, tilt, tangent and track shape: the drags, and the buttons of Node Tools.

import {
  type Adjustable,
  extentValue,
  TANGENT_DISTANCE,
  TANGENT_PITCH,
  TANGENT_YAW,
  TILT,
  valueDrag,
} from '../../../editor/node-drags.ts';
import { dragAmount } from '../../../editor/pointer-geometry.ts';
import type { Workbench } from '../../../editor/workbench.ts';
import { tidy } from '../../../edits/aim.ts';
import { changeNodes } from '../../../edits/changes.ts';
import { coordinate } from '../../../edits/group-edits.ts';
import { tiltNodesTo } from '../../../edits/tilts.ts';
import { DEFAULT_SHAPE } from '../../../layout/create.ts';
import { InputError } from '../../../layout/input-error.ts';
import type { Shape } from '../../../layout/layout.ts';
import { SMALLEST_SIZE } from '../../../layout/limits.ts';
import type { NodePlace } from '../../../layout/lookup.ts';
import { EXTENTS, type Extent, floorWidth, mirrorShape, takeExtents } from '../../../layout/shapes.ts';
import type { Command } from '../../commands/commands.ts';
import { commandGroup, type EditCommand, type Entry, eachNode, selected, titleCase } from './command-kit.ts';
import { leastTwistCommand } from './least-twist-command.ts';

export const TILT_STEPS = [-90, -45, -5, 5, 45, 90];
const HEIGHT = coordinate(1);

function adjust(bench: Workbench, id: string, value: Adjustable, keys: string[]): Entry {
  return {
    id,
    title: `Adjust ${titleCase(value.title)}`,
    keys,
    follow: (start) => valueDrag(bench, [value, (now) => dragAmount(start, now) * value.perPixel]),
  };
}

function heightCommands(bench: Workbench): Entry[] {
  const { session, tools } = bench;
  const heightTo =
    (choose: (places: readonly NodePlace[]) => number): EditCommand['edit'] =>
    (layout, places) => {
      const height = choose(places);
      return changeNodes(layout, places, (node) => HEIGHT.write(node, height));
    };
  const average = (places: readonly NodePlace[]) =>
    tidy(places.reduce((sum, { node }) => sum + HEIGHT.read(node), 0) / places.length);
  return [
    {
      id: 'height.flatten',
      title: 'Flatten to First Selection',
      description: 'Gives every selected node the height of the first.',
      keys: ['H'],
      enabled: selected(bench, 2),
      edit: heightTo(([first]) => HEIGHT.read(first.node)),
    },
    { id: 'height.zero', title: 'Height to Zero', edit: heightTo(() => 0) },
    { id: 'height.average', title: 'Average Height', edit: heightTo(average) },
    {
      id: 'height.store',
      title: 'Store Height',
      run: () => {
        tools.storedHeight = HEIGHT.read(session.selectedNodes[0].node);
      },
    },
    { id: 'height.paste', title: 'Paste Height', edit: heightTo(() => tools.storedHeight) },
  ];
}

function tiltCommands(bench: Workbench): Entry[] {
  const tiltTo =
    (degrees: () => number): EditCommand['edit'] =>
    (layout, places) =>
      tiltNodesTo(layout, places, degrees());
  const tiltBy = (degrees: number): Entry => ({
    id: `tilt.by${degrees}`,
    title: `Tilt by ${degrees}°`,
    keys: degrees === 90 ? ['Shift+T'] : [],
    edit: eachNode(({ tilt }) => ({ tilt: tidy(tilt + degrees) })),
  });
  return [
    adjust(bench, 'tilt.adjust', TILT, ['T']),
    { id: 'tilt.zero', title: 'Reset Tilt', keys: ['Alt+T'], edit: tiltTo(() => 0) },
    { id: 'tilt.to180', title: 'Tilt to 180°', edit: tiltTo(() => 180) },
    {
      id: 'tilt.custom',
      title: 'Apply Custom Tilt',
      edit: tiltTo(() => bench.tools.customTilt),
    },
    leastTwistCommand(bench),
    ...[...TILT_STEPS, 180].map(tiltBy),
  ];
}

function tangentCommands(bench: Workbench): Entry[] {
  const { tools } = bench;
  return [
    adjust(bench, 'tangent.distance', TANGENT_DISTANCE, ['F']),
    adjust(bench, 'tangent.yaw', TANGENT_YAW, ['Shift+F']),
    adjust(bench, 'tangent.pitch', TANGENT_PITCH, ['Ctrl+F']),
    {
      id: 'tangent.reset-distance',
      title: 'Reset Tangent Distance',
      edit: eachNode(() => ({ tangentDistance: 1 })),
    },
    { id: 'tangent.reset-yaw', title: 'Reset Tangent Yaw', edit: eachNode(() => ({ tangentYaw: 0 })) },
    { id: 'tangent.reset-pitch', title: 'Reset Tangent Pitch', edit: eachNode(() => ({ tangentPitch: 0 })) },
    {
      id: 'tangent.to-yaw',
      title: 'Apply Custom Yaw',
      edit: eachNode(() => ({ tangentYaw: tools.tangentAngle })),
    },
    {
      id: 'tangent.to-pitch',
      title: 'Apply Custom Pitch',
      edit: eachNode(() => ({ tangentPitch: tools.tangentAngle })),
    },
  ];
}

/** Ctrl+Q quits some browsers, so the left wall has Alt; the right has both, to match. */
const EXTENT_KEYS: Readonly<Record<Extent, string[]>> = {
  leftFloor: ['Q'],
  leftWall: ['Alt+Q'],
  rightFloor: ['E'],
  rightWall: ['Ctrl+E', 'Alt+E'],
};

const PARTS = {
  Shape: EXTENTS,
  Floor: ['leftFloor', 'rightFloor'],
  Walls: ['leftWall', 'rightWall'],
  Left: ['leftFloor', 'leftWall'],
  Right: ['rightFloor', 'rightWall'],
} satisfies Record<string, readonly Extent[]>;

function shapeCommands(bench: Workbench): Entry[] {
  const { session, tools } = bench;
  const reshape = (change: (shape: Shape) => Shape) =>
    eachNode(({ shape }) => {
      const changed = change(shape);
      if (floorWidth(changed) < Math.min(SMALLEST_SIZE, floorWidth(shape)) - 1e-9)
        throw new InputError(`that would leave the floor less than ${SMALLEST_SIZE} wide`);
      return { shape: changed };
    });
  const mirrorOnto = (side: readonly Extent[]) =>
    reshape((shape) => takeExtents(shape, mirrorShape(shape), side));
  return [
    ...EXTENTS.flatMap((extent) => [
      adjust(bench, `shape.${extent}-width`, extentValue(extent, 'width'), EXTENT_KEYS[extent]),
      adjust(
        bench,
        `shape.${extent}-height`,
        extentValue(extent, 'height'),
        EXTENT_KEYS[extent].map((key) => `Shift+${key}`),
      ),
    ]),
    ...Object.entries(PARTS).map(([part, extents]) => ({
      id: `shape.reset-${part.toLowerCase()}`,
      title: `Reset ${part}${/Left|Right/.test(part) ? ' Side' : ''}`,
      edit: reshape((shape) => takeExtents(shape, DEFAULT_SHAPE, extents)),
    })),
    { id: 'shape.mirror-left', title: 'Mirror Left Side to Right', edit: mirrorOnto(PARTS.Right) },
    { id: 'shape.mirror-right', title: 'Mirror Right Side to Left', edit: mirrorOnto(PARTS.Left) },
    {
      id: 'shape.copy',
      title: 'Copy Shape',
      run: () => {
        tools.copiedShape = session.selectedNodes[0].node.shape;
      },
    },
    {
      id: 'shape.paste',
      title: 'Paste Shape',
      enabled: () => tools.copiedShape !== null && selected(bench)(),
      edit: reshape((shape) => tools.copiedShape ?? shape),
    },
  ];
}

export function precisionCommands(bench: Workbench): Command[] {
  const groups = {
    Height: heightCommands,
    Tilt: tiltCommands,
    Tangents: tangentCommands,
    'Track Shape': shapeCommands,
  };
  return Object.entries(groups).flatMap(([group, entries]) =>
    commandGroup(bench, { group, menu: `Node/${group}`, enabled: selected(bench) }, entries(bench)),
  );
}
