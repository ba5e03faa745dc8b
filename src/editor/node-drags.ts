import { vec3d } from 'wgpu-matrix';
import { tidy } from '../edits/aim.ts';
import { changeNodes } from '../edits/changes.ts';
import {
  moveNodes,
  type NodeValue,
  numberOfNode,
  rotateNodes,
  scaleNodes,
  UP,
} from '../edits/group-edits.ts';
import { shownTilt } from '../edits/tilts.ts';
import type { RouteId } from '../layout/layout.ts';
import { LIMITS } from '../layout/limits.ts';
import type { NodePlace } from '../layout/lookup.ts';
import { type Extent, leastReach, outwardOf } from '../layout/shapes.ts';
import { clamp } from '../math/scalar.ts';
import { type Triple, triple, type Vec3 } from '../math/vector.ts';
import type { Drag, Pointer } from './drag.ts';
import { pickTrack, type TrackHit } from './picking.ts';
import { dragAlong, dragLevel, isSideView, pointLevelWith } from './pointer-geometry.ts';
import type { Workbench } from './workbench.ts';

export const LEVEL_AXES = [0, 2];
/** Degrees that an angle steps by while grid snap is on. */
export const ANGLE_STEP = 5;

/** The node that leads a drag and carries the handles: the last one picked. */
export const leadOf = ({ session }: Workbench): NodePlace => session.selectedNodes.at(-1) as NodePlace;

export const describePoint = (point: Vec3): string =>
  ['X', 'Y', 'Z'].map((name, axis) => `${name} ${point[axis].toFixed(2)}`).join('   ');

/** Where a point goes as the pointer moves, and the axes along which that is. */
export interface Motion {
  readonly axes: readonly number[];
  to(point: Triple, now: Pointer): Vec3;
}

/** Level; but a side view shows no level plane, and there it is across the picture and up. */
export function levelMotion(start: Pointer): Motion {
  const across = Math.abs(start.view.right[0]) > 0.5 ? 0 : 2;
  return {
    axes: isSideView(start.view) ? [across, 1] : LEVEL_AXES,
    to: (point, now) => dragLevel(point, start, now),
  };
}

/** `grip` is what stays under the pointer, if not the point itself. */
export function axisMotion(start: Pointer, axis: number, grip?: Vec3): Motion {
  const direction = [0, 1, 2].map((each) => Number(each === axis));
  return {
    axes: [axis],
    to: (point, now) => vec3d.addScaled(point, direction, dragAlong(grip ?? point, direction, start, now)),
  };
}

export const cursorMotion: Motion = { axes: LEVEL_AXES, to: (point, now) => pointLevelWith(now, point) };

/** `lead` follows the motion, and the other selected nodes keep their places round it. */
export function moveDrag({ session, tools }: Workbench, lead: Triple, { axes, to }: Motion): Drag {
  const places = session.selectedNodes;
  return {
    title: 'Move',
    move(now) {
      const target = tools.constrain(to(lead, now), axes);
      session.preview('Move', (layout) => {
        const moved = moveNodes(layout, places, vec3d.subtract(target, lead));
        if (!tools.lock || places.length === 1) return moved;
        return changeNodes(moved, places, ({ position }) => ({ position: tools.constrain(position, axes) }));
      });
      return describePoint(target);
    },
  };
}

export function trackBeside({ session }: Workbench, pointer: Pointer, ownRoute?: RouteId): TrackHit | null {
  return pickTrack(
    session.track,
    pointer,
    session.layout.junctionThreshold,
    (span) => span.route !== ownRoute,
  );
}

/** Where a node goes if it is put at the pointer: on another route that is there, else on the blockout, else level with `near`. */
export function placeAt(bench: Workbench, pointer: Pointer, near: Vec3, ownRoute?: RouteId): Triple {
  const hit = trackBeside(bench, pointer, ownRoute);
  const onFloor = hit && !isSideView(pointer.view) && vec3d.dot(pointer.view.forward, UP) < 0;
  const landed = !onFloor && bench.tools.surface?.placeAt(pointer);
  if (landed) return landed;
  const point = onFloor ? hit.point.with(1, tidy(hit.point[1])) : pointLevelWith(pointer, near);
  return bench.tools.constrain(point, levelMotion(pointer).axes);
}

/** A number of a node that can be dragged. */
export interface Adjustable extends NodeValue {
  readonly title: string;
  readonly unit: string;
  readonly perPixel: number;
  /** What it steps by while grid snap is on. */
  readonly step: number;
  readonly min: number;
  readonly max: number;
  /** The figure for the designer, if it is not the one stored. */
  shown?(place: NodePlace): number;
}

const ANGLE = { unit: '°', perPixel: 0.5, step: ANGLE_STEP, min: -LIMITS.angle, max: LIMITS.angle };

export const TILT: Adjustable = { title: 'Tilt', ...ANGLE, ...numberOfNode('tilt'), shown: shownTilt };
export const TANGENT_YAW: Adjustable = { title: 'Tangent yaw', ...ANGLE, ...numberOfNode('tangentYaw') };
export const TANGENT_PITCH: Adjustable = {
  title: 'Tangent pitch',
  ...ANGLE,
  ...numberOfNode('tangentPitch'),
};
export const TANGENT_DISTANCE: Adjustable = {
  title: 'Tangent distance',
  unit: '×',
  perPixel: 0.01,
  step: 0.1,
  min: 0,
  max: LIMITS.tangentDistance,
  ...numberOfNode('tangentDistance'),
};

/** An extent's width, which counts outward on both sides, or its height. */
export function extentValue(extent: Extent, measure: 'width' | 'height'): Adjustable {
  const [axis, sign] = measure === 'width' ? [0, outwardOf(extent)] : [1, 1];
  const isEdge = measure === 'width' && extent.endsWith('Floor');
  return {
    title: `${extent[0].toUpperCase()}${extent.slice(1).replace(/[FW]/, (letter) => ` ${letter.toLowerCase()}`)} ${measure}`,
    unit: '',
    perPixel: 0.02,
    step: 0.25,
    min: isEdge ? 0 : -LIMITS.extent,
    max: LIMITS.extent,
    read: ({ shape }) => sign * shape[extent][axis],
    write: ({ shape }, wanted) => {
      const value = isEdge ? Math.max(wanted, leastReach(shape, extent)) : wanted;
      return { shape: { ...shape, [extent]: triple(shape[extent].with(axis, sign * value + 0)) } };
    },
  };
}

/** Adds to values of every selected node as much as their followers say, rounded as the lead node's are. */
export function valueDrag(
  bench: Workbench,
  ...parts: readonly [Adjustable, (now: Pointer) => number][]
): Drag {
  const { session, tools } = bench;
  const [places, lead] = [session.selectedNodes, leadOf(bench).node];
  const { title } = parts[0][0];
  return {
    title,
    move(now) {
      session.preview(title, (layout) =>
        parts.reduce((edited, [{ read, write, step, min, max }, follow]) => {
          const amount = follow(now);
          const change = amount === 0 ? 0 : tools.round(read(lead) + amount, step) - read(lead);
          if (change === 0) return edited;
          return changeNodes(edited, places, (node) =>
            write(node, clamp(tidy(read(node) + change), min, max)),
          );
        }, layout),
      );
      const place = leadOf(bench);
      return parts
        .map(([{ read, shown, unit }]) => (shown?.(place) ?? read(place.node)).toFixed(2) + unit)
        .join('   ');
    },
  };
}

export function rotateDrag({ session, tools }: Workbench, follow: (now: Pointer) => number): Drag {
  const places = session.selectedNodes;
  return {
    title: 'Rotate',
    move(now) {
      const degrees = tools.round(follow(now), ANGLE_STEP);
      session.preview('Rotate', (layout) => rotateNodes(layout, places, degrees));
      return `${degrees.toFixed(1)}°`;
    },
  };
}

const PIXELS_TO_DOUBLE = 200;

/** The factor for a drag of so many pixels. It never reaches zero. */
export const scaleFactor = (pixels: number): number => 2 ** (pixels / PIXELS_TO_DOUBLE);

export function scaleDrag({ session, tools }: Workbench, follow: (now: Pointer) => number): Drag {
  const places = session.selectedNodes;
  return {
    title: 'Scale',
    move(now) {
      const factor = Math.max(0.01, tools.round(scaleFactor(follow(now)), 0.1));
      session.preview('Scale', (layout) => scaleNodes(layout, places, factor));
      return `${factor.toFixed(2)}×`;
    },
  };
}
