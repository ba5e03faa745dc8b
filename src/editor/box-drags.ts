// Drags of the things that are not track: zones and the reference image.
import { vec3d } from 'wgpu-matrix';
import { tidyPoint } from '../edits/add-nodes.ts';
import { tidy } from '../edits/aim.ts';
import { changeReference, changeZoneFrame } from '../edits/changes.ts';
import { axesOfZone } from '../edits/zone-geometry.ts';
import { type Limits, quantityOf } from '../layout/key-kinds.ts';
import { REFERENCE_KEYS, ZONE_KEYS } from '../layout/keys.ts';
import type { ReferenceImage } from '../layout/layout.ts';
import type { ZoneFrame } from '../layout/zone.ts';
import { clamp } from '../math/scalar.ts';
import { type Triple, triple, type Vec3 } from '../math/vector.ts';
import type { Drag, Pointer } from './drag.ts';
import { ANGLE_STEP, describePoint, type Motion, scaleFactor } from './node-drags.ts';
import { dragAlong, dragAmount } from './pointer-geometry.ts';
import type { Tools, Workbench } from './workbench.ts';

const ZONE_SIZES = quantityOf(ZONE_KEYS, 'scale').limits;
const IMAGE_WIDTHS = quantityOf(REFERENCE_KEYS, 'width').limits;

function follow(tools: Tools, point: Triple, { axes, to }: Motion, now: Pointer): Triple {
  const target = to(point, now);
  return triple(point.map((value, axis) => (axes.includes(axis) ? tools.round(target[axis]) : value)));
}

function zoneDrag(
  { session }: Workbench,
  title: string,
  change: (zone: ZoneFrame, now: Pointer) => Partial<ZoneFrame>,
  describe: (zone: ZoneFrame) => string,
): Drag {
  const zone = session.selectedBox as ZoneFrame;
  return {
    title,
    move(now) {
      session.preview(title, (layout) => changeZoneFrame(layout, zone.id, change(zone, now)));
      return describe(session.selectedBox as ZoneFrame);
    },
  };
}

export function moveZoneDrag(bench: Workbench, motion: Motion): Drag {
  const change = (zone: ZoneFrame, now: Pointer) => ({
    position: follow(bench.tools, zone.position, motion, now),
  });
  return zoneDrag(bench, 'Move zone', change, (zone) => describePoint(zone.position));
}

/** About Y it turns to the right, and about X it pitches down. */
export function rotateZoneDrag(bench: Workbench, degrees: (now: Pointer) => number, axis: 0 | 1 = 1): Drag {
  const change = ({ rotation }: ZoneFrame, now: Pointer) => ({
    rotation: triple(rotation.with(axis, bench.tools.round(rotation[axis] + degrees(now), ANGLE_STEP))),
  });
  return zoneDrag(bench, 'Rotate zone', change, (zone) => `${zone.rotation[axis].toFixed(1)}°`);
}

const sized = (tools: Tools, size: number, limits = ZONE_SIZES) => clamp(tools.round(size), ...limits);

export function scaleZoneDrag(bench: Workbench, start: Pointer, axes: readonly number[]): Drag {
  const change = ({ scale }: ZoneFrame, now: Pointer) => {
    const factor = scaleFactor(dragAmount(start, now));
    return {
      scale: triple(
        scale.map((size, axis) => (axes.includes(axis) ? sized(bench.tools, size * factor) : size)),
      ),
    };
  };
  return zoneDrag(bench, 'Scale zone', change, (zone) => describePoint(zone.scale));
}

/** Moves one face, and leaves the opposite one where it is. */
export function faceDrag(bench: Workbench, start: Pointer, axis: number, sign: number): Drag {
  const change = (zone: ZoneFrame, now: Pointer) => {
    const outward = vec3d.mulScalar(axesOfZone(zone)[axis], sign);
    const face = vec3d.addScaled(zone.position, outward, zone.scale[axis] / 2);
    const size = sized(bench.tools, zone.scale[axis] + dragAlong(face, outward, start, now));
    const position = tidyPoint(vec3d.addScaled(zone.position, outward, (size - zone.scale[axis]) / 2));
    return { position, scale: triple(zone.scale.with(axis, size)) };
  };
  return zoneDrag(bench, 'Resize zone', change, (zone) => describePoint(zone.scale));
}

export function moveReferenceDrag({ session, tools }: Workbench, motion: Motion): Drag {
  const start = (session.layout.reference as ReferenceImage).position;
  const title = 'Move reference image';
  return {
    title,
    move(now) {
      const position = follow(tools, start, motion, now);
      session.preview(title, (layout) => changeReference(layout, { position }));
      return describePoint(position);
    },
  };
}

export function scaleReferenceDrag({ session, tools }: Workbench, start: Pointer): Drag {
  const initial = (session.layout.reference as ReferenceImage).width;
  const title = 'Scale reference image';
  return {
    title,
    move(now) {
      const width = sized(tools, initial * scaleFactor(dragAmount(start, now)), IMAGE_WIDTHS);
      session.preview(title, (layout) => changeReference(layout, { width }));
      return `${width.toFixed(2)} wide`;
    },
  };
}

/** The distances that two points of the image can be given, for it to keep a width that it may have. */
export function distancesBetween({ width }: ReferenceImage, a: Vec3, b: Vec3): Limits {
  const [least, most] = IMAGE_WIDTHS.map((limit) => (limit * vec3d.distance(a, b)) / width);
  return [Math.ceil(least * 100) / 100, Math.floor(most)];
}

/** Scales the image about `a`, so that its point at `b` comes to lie `distance` away. */
export function scaleBetween(
  image: ReferenceImage,
  a: Vec3,
  b: Vec3,
  distance: number,
): Partial<ReferenceImage> {
  const factor = distance / vec3d.distance(a, b);
  return { width: tidy(image.width * factor), position: tidyPoint(vec3d.lerp(a, image.position, factor)) };
}
