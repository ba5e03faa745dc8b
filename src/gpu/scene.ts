// What a frame shows besides the track itself. It is plain data, which outlives a lost device.
import type { NodeId, RouteId } from '../layout/layout.ts';
import type { PhysicsMode } from '../layout/modes.ts';
import type { Vec3 } from '../math/vector.ts';
import type { Span } from '../track/span.ts';
import type { BlockoutDrawing } from './blockout/blockout-drawing.ts';
import { type Camera, cameraLookingAt } from './camera.ts';
import { type Colour, rgba } from './colour.ts';
import type { DrawList } from './draw-list.ts';

/** @internal */
export const USUAL_FLAME = rgba('#4fc8ff');

export interface CraftDrawing {
  readonly position: Vec3;
  /** Unit vectors, square to each other, with any cosmetic lean included. */
  readonly forward: Vec3;
  readonly up: Vec3;
  readonly colour: Colour;
  /** From 0 to 1: the length and brightness of the engines' flames. */
  readonly thrust: number;
  /** A ghost is translucent, and has no flames and no shadow. */
  readonly ghost: boolean;
  /** From 0 to 7: the shape of its wings and fins, and the pattern of its paint. By default 0. */
  readonly design?: number;
  /** The colours of its pattern, by default off-white, and of its engines, by default blue. */
  readonly trim?: Colour;
  readonly flame?: Colour;
  /** From 0 to 1, and by default 1. */
  readonly opacity?: number;
  /** From 0 to 1, and by default 0: longer flames, the flash of taking a pad, and the glow of a pit. */
  readonly boost?: number;
  readonly flash?: number;
  readonly recharge?: number;
  /** Other craft fade where they would hide this one, or the track beyond it, from the camera. */
  readonly followed?: boolean;
}

/** Paints the floor by a value. Every ring is asked again when the scene gets a different object. */
export interface TrackColouring {
  /** `ring` runs from 0 to `span.sections`. NaN leaves the track its own colour. */
  valueAt(span: Span, ring: number): number;
  readonly low: number;
  readonly high: number;
  /** Two or more `#rrggbb` colours, evenly spaced from `low` to `high`. */
  readonly ramp: readonly string[];
}

export interface Highlight {
  /** Its edges are lit. */
  readonly route: RouteId | null;
  /** The spans that leave these nodes are tinted. */
  readonly nodes: ReadonlySet<NodeId>;
}

/** Lies level, centred on `position`, with its top towards +Z. It is uploaded when `image` is another object. */
export interface ReferenceDrawing {
  readonly image: ImageBitmap;
  readonly position: Vec3;
  readonly width: number;
  readonly opacity: number;
}

export interface Scene {
  camera: Camera;
  /** Pixels of the target to a CSS pixel: the display's ratio times the render scale. */
  pixelRatio: number;
  /** Drawn in this order within each layer. */
  lists: readonly DrawList[];
  crafts: readonly CraftDrawing[];
  /** The side of the grid's smallest cell, or 0 for no grid. Cells too small to see give way to larger ones. */
  gridSize: number;
  wireframe: boolean;
  highlight: Highlight | null;
  colouring: TrackColouring | null;
  reference: ReferenceDrawing | null;
  /** @internal What draws the layout's blockout. It is handed in, so that a page loads it only for a layout with one. */
  blockout?: typeof BlockoutDrawing;
  /** The mode being flown, which decides the pads' size. By default it is the layout's own. */
  physics?: PhysicsMode;
}

export function createScene(settings: Partial<Scene> = {}): Scene {
  return {
    camera: cameraLookingAt([0, 30, -40], [0, 0, 0]),
    pixelRatio: 1,
    lists: [],
    crafts: [],
    gridSize: 1,
    wireframe: false,
    highlight: null,
    colouring: null,
    reference: null,
    ...settings,
  };
}
