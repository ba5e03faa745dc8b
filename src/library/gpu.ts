// `hoverline/gpu`: the tessellator and the renderer, on a device of the caller's. Each has a Track of its own,
// since a span remembers where in one mesh it lies.
import { BlockoutDrawing } from '../gpu/blockout/blockout-drawing.ts';
import type { Camera } from '../gpu/camera.ts';
import { type MeshPage, pagesOf } from '../gpu/mesh/mesh-page.ts';
import { readPoints } from '../gpu/mesh/read-back.ts';
import { TrackMesh } from '../gpu/mesh/track-mesh.ts';
import { type FrameStats, Renderer } from '../gpu/renderer.ts';
import { type CraftDrawing, createScene, type TrackColouring } from '../gpu/scene.ts';
import type { Layout } from '../layout/layout.ts';
import type { PhysicsMode } from '../layout/modes.ts';
import type { Span } from '../track/span.ts';
import { Track, type TrackChanges } from '../track/track.ts';
import { withinLimits } from './arguments.ts';

export { cameraLookingAt } from '../gpu/camera.ts';
export { rgba } from '../gpu/colour.ts';
export type { Camera, CraftDrawing, FrameStats, MeshPage, TrackColouring };

/** Meshes a layout with the compute shader, and keeps the mesh up to date edit by edit. */
export class TrackTessellator {
  /** To read and to fly. Change it only through `update`, or the mesh will not follow. */
  readonly track: Track;
  private readonly mesh: TrackMesh;

  constructor(
    private readonly device: GPUDevice,
    layout: Layout,
  ) {
    withinLimits(layout);
    this.mesh = new TrackMesh(device);
    this.mesh.begin(layout);
    this.track = new Track(layout);
    this.mesh.load(this.track);
  }

  /** Meshes again only the spans that an edit reached, and says which. */
  update(layout: Layout): TrackChanges {
    this.mesh.expect(this.track, withinLimits(layout));
    const changes = this.track.update(layout);
    this.mesh.update(changes);
    return changes;
  }

  /** Where the rings lie, for shaders of your own. An `update` may move any of them, or replace a buffer. */
  pages(): MeshPage[] {
    return this.track.spans().flatMap((span) => pagesOf(span, this.mesh.pages));
  }

  /** Reads back each span's rings, as x, y, z of the left wall's top, left edge, centre, right edge and right top. */
  read(): Promise<Map<Span, Float64Array>> {
    return readPoints(this.device, this.pages());
  }

  /** Frees its buffers. The device stays the caller's. */
  destroy(): void {
    this.mesh.destroy();
  }
}

/** What a frame shows besides the track. */
export interface Picture {
  readonly camera: Camera;
  readonly crafts?: readonly CraftDrawing[];
  /** The side of the smallest cell of the ground's grid. By default there is no grid. */
  readonly gridSize?: number;
  readonly wireframe?: boolean;
  readonly colouring?: TrackColouring | null;
  /** 2280's pads are smaller than their tiles. By default it is the layout's own mode. */
  readonly physics?: PhysicsMode;
}

/** Draws a layout as the editor does, with its sky, ground, pads, grid, gates, supports and blockout. */
export class TrackRenderer {
  /** To read and to fly. Change it only through `update`, or the picture will not follow. */
  readonly track: Track;
  private readonly renderer: Renderer;

  /** `format` is that of the textures that it will draw into. */
  constructor(device: GPUDevice, format: GPUTextureFormat, layout: Layout) {
    this.track = new Track(withinLimits(layout));
    this.renderer = new Renderer(device, format, this.track);
  }

  /** Of the last frame. */
  get stats(): FrameStats {
    return this.renderer.stats;
  }

  /** Meshes again only the spans that an edit reached, and says which. */
  update(layout: Layout): TrackChanges {
    this.renderer.mesh.expect(this.track, withinLimits(layout));
    const changes = this.track.update(layout);
    this.renderer.update(changes);
    return changes;
  }

  /** Compiles in the background all that a frame can need. Without it, a frame waits for what it is first to use. */
  async compileAhead(): Promise<void> {
    await this.renderer.compileAhead();
  }

  /** Submits one frame, which covers the whole of `target`: a texture with RENDER_ATTACHMENT usage. */
  draw(target: GPUTexture, picture: Picture): void {
    const { camera, crafts = [], gridSize = 0, wireframe = false, colouring = null, physics } = picture;
    const scene = createScene({ camera, crafts, gridSize, wireframe, colouring, physics });
    this.renderer.draw(target, { ...scene, blockout: BlockoutDrawing });
  }

  /** Frees its buffers and textures. The device stays the caller's. */
  destroy(): void {
    this.renderer.destroy();
  }
}
