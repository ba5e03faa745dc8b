// The parts of which gizmos are made. They keep their size on the screen at any distance.
import { vec3d } from 'wgpu-matrix';
import type { View } from '../gpu/camera.ts';
import { TURN } from '../math/repeatable.ts';
import type { Vec3 } from '../math/vector.ts';
import type { Drag, Pointer } from './drag.ts';
import { axisMotion, type Motion } from './node-drags.ts';
import { LINE_REACH, nearest, POINT_REACH, pixelsTo, pixelsToLine } from './picking.ts';
import { ringFollower, screenStep } from './pointer-geometry.ts';

export const AXIS_TONES = ['x', 'y', 'z'] as const;
export type Tone = (typeof AXIS_TONES)[number] | 'plain';

export interface Handle {
  /** Says what dragging it does. No two handles of a gizmo have the same. */
  readonly title: string;
  readonly tone: Tone;
  /** A line in the world; the tip is at its end. */
  readonly path: readonly Vec3[];
  /** Without a tip, or with an arrow, the whole path can be grabbed. */
  readonly tip?: 'arrow' | 'dot' | 'square';
  drag(start: Pointer): Drag;
}

/** In pixels. */
const ARROW = { from: 16, to: 74 };
const RING_SEGMENTS = 48;
/** An arrow that looks shorter than this part of its length points at the camera, and is left out. */
const FORESHORTENED = 0.25;

export function isAcrossView(view: View, point: Vec3, axis: Vec3): boolean {
  return Math.hypot(...screenStep(view, point, axis)) * view.unitsPerPixel(point) > FORESHORTENED;
}

export function moveArrows(view: View, centre: Vec3, drag: (motion: Motion) => Drag): Handle[] {
  return AXIS_TONES.flatMap((tone, axis): Handle[] => {
    const direction = [0, 1, 2].map((each) => Number(each === axis));
    if (!isAcrossView(view, centre, direction)) return [];
    const path = [ARROW.from, ARROW.to].map((pixels) =>
      vec3d.addScaled(centre, direction, pixels * view.unitsPerPixel(centre)),
    );
    return [
      {
        title: `Move along ${tone.toUpperCase()}`,
        tone,
        path,
        tip: 'arrow',
        drag: (start) => drag(axisMotion(start, axis, path[1])),
      },
    ];
  });
}

export interface Ring {
  readonly centre: Vec3;
  /** Angles count from `first` towards `second`. */
  readonly first: Vec3;
  readonly second: Vec3;
  readonly pixels: number;
}

export function ringHandle(
  view: View,
  look: Pick<Handle, 'title' | 'tone'>,
  { centre, first, second, pixels }: Ring,
  drag: (degrees: (now: Pointer) => number) => Drag,
): Handle {
  const radius = pixels * view.unitsPerPixel(centre);
  const path = Array.from({ length: RING_SEGMENTS + 1 }, (_, i) => {
    const angle = (TURN * i) / RING_SEGMENTS;
    return vec3d.addScaled(
      vec3d.addScaled(centre, first, radius * Math.cos(angle)),
      second,
      radius * Math.sin(angle),
    );
  });
  return { ...look, path, drag: (start) => drag(ringFollower(centre, first, second, start)) };
}

/** A tip wins over a line that passes it. */
export function pickHandle(handles: readonly Handle[], pointer: Pointer): Handle | undefined {
  const tipped = handles.filter(({ tip }) => tip);
  const lines = handles.filter(({ tip }) => !tip || tip === 'arrow');
  return (
    nearest(tipped, POINT_REACH, ({ path }) => pixelsTo(pointer, path[path.length - 1])) ??
    nearest(lines, LINE_REACH, ({ path }) =>
      Math.min(...path.slice(1).map((to, i) => pixelsToLine(pointer, path[i], to))),
    )
  );
}
