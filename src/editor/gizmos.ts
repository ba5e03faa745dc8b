// The handles that each tool puts on the selection.
import { vec3d } from 'wgpu-matrix';
import { centreOf, UP } from '../edits/group-edits.ts';
import { axesOfZone } from '../edits/zone-geometry.ts';
import type { View } from '../gpu/camera.ts';
import { isJumpZone, type JumpZone } from '../layout/jump-zone.ts';
import { EXTENTS, type Extent, outwardOf } from '../layout/shapes.ts';
import type { Triple, Vec3 } from '../math/vector.ts';
import { type NodeFrame, nodeFrame } from '../track/plan/node-frames.ts';
import { faceDrag, moveZoneDrag, rotateZoneDrag } from './box-drags.ts';
import type { Drag, Pointer } from './drag.ts';
import { AXIS_TONES, type Handle, isAcrossView, moveArrows, ringHandle } from './handles.ts';
import {
  extentValue,
  leadOf,
  levelMotion,
  moveDrag,
  rotateDrag,
  scaleDrag,
  TANGENT_DISTANCE,
  TANGENT_PITCH,
  TANGENT_YAW,
  TILT,
  valueDrag,
} from './node-drags.ts';
import { dragAlong, dragAmount, screenStep } from './pointer-geometry.ts';
import type { Tool, Workbench } from './workbench.ts';

const RIGHT: Triple = [1, 0, 0];
const AHEAD: Triple = [0, 0, 1];
/** Sizes in pixels. */
const SMALL_RING = 46;
const RING = 64;
const WIDE_RING = 96;
const SHORTEST_TANGENT = 84;
const SHORTEST_EXTENT = 26;
/** A drag must go this far before it is known to be a width or a height. */
const DECIDING_PIXELS = 4;

type Gizmo = (bench: Workbench, view: View, at: Triple, frame: NodeFrame) => Handle[];

const moveGizmo: Gizmo = (bench, view, at) => moveArrows(view, at, (motion) => moveDrag(bench, at, motion));

const transformGizmo: Gizmo = (bench, view) => {
  const centre = centreOf(bench.session.selectedNodes);
  const ring = { centre, first: AHEAD, second: RIGHT, pixels: WIDE_RING };
  const corner = vec3d.addScaled(
    centre,
    vec3d.add(view.right, view.up),
    WIDE_RING * view.unitsPerPixel(centre),
  );
  const scale = (start: Pointer) => scaleDrag(bench, (now) => dragAmount(start, now));
  return [
    ...moveArrows(view, centre, (motion) => moveDrag(bench, centre, motion)),
    ringHandle(view, { title: 'Rotate', tone: 'y' }, ring, (degrees) => rotateDrag(bench, degrees)),
    {
      title: 'Scale',
      tone: 'plain',
      path: [vec3d.lerp(centre, corner, 0.72), corner],
      tip: 'square',
      drag: scale,
    },
  ];
};

const tiltGizmo: Gizmo = (bench, view, centre, { right, up }) => {
  const ring = { centre, first: right, second: up, pixels: RING };
  const handle = ringHandle(view, { title: 'Tilt', tone: 'z' }, ring, (degrees) =>
    valueDrag(bench, [TILT, degrees]),
  );
  const across = [handle.path[(handle.path.length - 1) / 2], handle.path[0]];
  return [handle, { ...handle, title: 'Tilt by the right edge', tone: 'plain', path: across, tip: 'dot' }];
};

const tangentGizmo: Gizmo = (bench, view, centre, { forward, levelRight }) => {
  const { route, node, nodeIndex } = leadOf(bench);
  const chain = bench.session.track.chainOf(route.id);
  const yaw = { centre, first: vec3d.cross(levelRight, UP), second: levelRight, pixels: RING };
  const pitch = { centre, first: forward, second: vec3d.cross(forward, levelRight), pixels: SMALL_RING };
  const arms = [1, -1].flatMap((way): Handle[] => {
    const neighbour = chain.nodeAt(nodeIndex + way);
    if (!neighbour) return [];
    const third = Math.max(vec3d.distance(neighbour.position, centre) / 3, 1e-3);
    const length = Math.max(third * node.tangentDistance, SHORTEST_TANGENT * view.unitsPerPixel(centre));
    const tip = vec3d.addScaled(centre, forward, way * length);
    const drag = (start: Pointer) =>
      valueDrag(bench, [TANGENT_DISTANCE, (now) => (way * dragAlong(tip, forward, start, now)) / third]);
    return [
      {
        title: `Tangent distance, ${way > 0 ? 'ahead' : 'behind'}`,
        tone: 'plain',
        path: [centre, tip],
        tip: 'square',
        drag,
      },
    ];
  });
  return [
    ringHandle(view, { title: 'Tangent yaw', tone: 'y' }, yaw, (degrees) =>
      valueDrag(bench, [TANGENT_YAW, degrees]),
    ),
    ringHandle(view, { title: 'Tangent pitch', tone: 'x' }, pitch, (degrees) =>
      valueDrag(bench, [TANGENT_PITCH, degrees]),
    ),
    ...arms,
  ];
};

/** Changes the width or the height, whichever the drag sets off along. */
function extentDrag(
  bench: Workbench,
  extent: Extent,
  point: Vec3,
  { right, up }: NodeFrame,
  start: Pointer,
): Drag {
  const outward = vec3d.mulScalar(right, outwardOf(extent));
  let chosen: Drag | undefined;
  return {
    get title() {
      return chosen?.title ?? 'Track shape';
    },
    move(now) {
      const moved = [now.x - start.x, now.y - start.y];
      if (!chosen && Math.hypot(...moved) < DECIDING_PIXELS) return '';
      const [across, rise] = [outward, up].map((axis) => {
        const [x, y] = screenStep(now.view, point, axis);
        return isAcrossView(now.view, point, axis)
          ? Math.abs(x * moved[0] + y * moved[1]) / Math.hypot(x, y)
          : 0;
      });
      const [measure, axis] = across >= rise ? (['width', outward] as const) : (['height', up] as const);
      chosen ??= valueDrag(bench, [extentValue(extent, measure), (at) => dragAlong(point, axis, start, at)]);
      return chosen.move(now);
    },
  };
}

const shapeGizmo: Gizmo = (bench, view, centre, frame) => {
  const { shape } = leadOf(bench).node;
  const shortest = SHORTEST_EXTENT * view.unitsPerPixel(centre);
  // From far away the four points would lie on one another, so each is pushed out along its extent.
  const reach = (from: Vec3, extent: Extent) => {
    const [x, y] = vec3d.length(shape[extent]) > 0 ? shape[extent] : [1e-6 * outwardOf(extent), 0];
    const stretch = Math.max(1, shortest / Math.max(Math.hypot(x, y), 1e-6));
    return vec3d.addScaled(vec3d.addScaled(from, frame.right, x * stretch), frame.up, y * stretch);
  };
  return EXTENTS.map((extent) => {
    const isWall = extent.endsWith('Wall');
    const from = isWall ? reach(centre, extent === 'leftWall' ? 'leftFloor' : 'rightFloor') : centre;
    const point = reach(from, extent);
    return {
      title: `${extentValue(extent, 'width').title} or height`,
      tone: isWall ? 'y' : 'x',
      path: [from, point],
      tip: isWall ? 'square' : 'dot',
      drag: (start) => extentDrag(bench, extent, point, frame, start),
    };
  });
};

const GIZMOS: Readonly<Record<Tool, Gizmo>> = {
  move: moveGizmo,
  draw: () => [],
  transform: transformGizmo,
  tilt: tiltGizmo,
  tangent: tangentGizmo,
  shape: shapeGizmo,
  pad: () => [],
};

export function nodeHandles(bench: Workbench, view: View): Handle[] {
  if (bench.session.selectedNodes.length === 0) return [];
  const { route, node, nodeIndex } = leadOf(bench);
  const frame = nodeFrame(bench.session.track.chainOf(route.id), nodeIndex);
  return GIZMOS[bench.tools.tool](bench, view, node.position, frame);
}

/** Aims the push up or down. */
function pitchHandle(bench: Workbench, view: View, { position, rotation }: JumpZone): Handle {
  const [, up, forward] = axesOfZone({ rotation: [0, rotation[1], 0] });
  const ring = { centre: position, first: up, second: forward, pixels: RING };
  return ringHandle(view, { title: 'Pitch jump zone', tone: 'x' }, ring, (degrees) =>
    rotateZoneDrag(bench, degrees, 0),
  );
}

export function zoneHandles(bench: Workbench, view: View): Handle[] {
  const zone = bench.session.selectedBox;
  if (!zone) return [];
  const centre = zone.position;
  // Faces that are too close together on the screen have no handles, which would hide the zone.
  const faces = axesOfZone(zone).flatMap((direction, axis) =>
    (Math.hypot(...screenStep(view, centre, direction)) * zone.scale[axis] > 2 * SHORTEST_EXTENT
      ? [1, -1]
      : []
    ).map(
      (sign): Handle => ({
        title: `Move the ${sign > 0 ? '+' : '−'}${AXIS_TONES[axis].toUpperCase()} face`,
        tone: AXIS_TONES[axis],
        path: [vec3d.addScaled(centre, direction, (sign * zone.scale[axis]) / 2)],
        tip: 'square',
        drag: (start) => faceDrag(bench, start, axis, sign),
      }),
    ),
  );
  const ring = { centre, first: AHEAD, second: RIGHT, pixels: WIDE_RING };
  return [
    ringHandle(view, { title: 'Rotate zone', tone: 'y' }, ring, (degrees) => rotateZoneDrag(bench, degrees)),
    ...(isJumpZone(zone) ? [pitchHandle(bench, view, zone)] : []),
    ...moveArrows(view, centre, (motion) => moveZoneDrag(bench, motion)),
    ...faces,
    {
      title: 'Move zone',
      tone: 'plain',
      path: [centre],
      tip: 'dot',
      drag: (start) => moveZoneDrag(bench, levelMotion(start)),
    },
  ];
}
