import { hypot } from '../math/repeatable.ts';
import { clamp } from '../math/scalar.ts';
import { groundOf } from '../track/supports.ts';
import type { Track, TrackChanges } from '../track/track.ts';
import type { BlockoutDrawing } from './blockout/blockout-drawing.ts';
import { type Camera, UNLIMITED, View } from './camera.ts';
import { Fleet } from './craft/fleet.ts';
import { drawBackdrop } from './frame/backdrop.ts';
import { FrameUniforms } from './frame/frame-uniforms.ts';
import { ListDrawing } from './frame/list-drawing.ts';
import { Painter } from './frame/painter.ts';
import { ReferencePlane } from './frame/reference-plane.ts';
import { TrackMesh } from './mesh/track-mesh.ts';
import type { Scene } from './scene.ts';
import { trianglesOf } from './track/span-marks.ts';
import { TrackDrawing } from './track/track-drawing.ts';
import { TrackStructures } from './track/track-structures.ts';

/** From a craft, the haze closes in where the default floor is about three pixels wide at 1080p. */
const NEAREST_HAZE = 1200;
/** It draws back by this many times the camera's distance from the track, so an overview shows everything. */
const HAZE_RETREAT = 20;

export interface FrameStats {
  /** In the whole track's floors and walls. */
  readonly triangles: number;
  /** In the last frame, as is `drawCalls`. */
  readonly visibleSections: number;
  readonly drawCalls: number;
}

/** Draws a track and a scene. It holds nothing that a new one, on a new device, cannot make again. */
export class Renderer {
  readonly mesh: TrackMesh;
  private readonly view = new View();
  private readonly uniforms: FrameUniforms;
  private readonly painter: Painter;
  private readonly structures: TrackStructures;
  private readonly trackDrawing: TrackDrawing;
  private readonly fleet: Fleet;
  private readonly reference: ReferencePlane;
  private readonly lists: ListDrawing;
  private blockout: BlockoutDrawing | undefined;
  private extent: { bounds: Float64Array | null; ground: number } | null = null;
  private triangles: number | null = null;

  constructor(
    device: GPUDevice,
    format: GPUTextureFormat,
    private readonly track: Track,
  ) {
    this.mesh = new TrackMesh(device);
    this.mesh.load(track);
    this.uniforms = new FrameUniforms(device);
    this.painter = new Painter(device, format, this.uniforms.buffer);
    this.structures = new TrackStructures(this.painter, track);
    this.trackDrawing = new TrackDrawing(this.painter, this.mesh.pages, track, this.structures, this.view);
    this.fleet = new Fleet(this.painter);
    this.reference = new ReferencePlane(this.painter);
    this.lists = new ListDrawing(this.painter);
  }

  get stats(): FrameStats {
    const countTriangles = () => {
      this.triangles ??= this.track.spans().reduce((sum, span) => sum + trianglesOf(span), 0);
      return this.triangles;
    };
    return {
      get triangles() {
        return countTriangles();
      },
      visibleSections: this.trackDrawing.visibleSections,
      drawCalls: this.painter.drawCalls,
    };
  }

  /** Call it after every update of the track. */
  update(changes: TrackChanges): void {
    this.mesh.update(changes);
    this.trackDrawing.paint.forget(changes.added);
    this.trackDrawing.paint.forget(changes.modified);
    this.structures.update(changes);
    this.extent = this.triangles = null;
  }

  /** Compiles in the background what later frames may need. Without it, a frame waits for what it is first to use. */
  compileAhead(): Promise<unknown> {
    return this.painter.pipelines.compileAhead();
  }

  draw(target: GPUTexture, scene: Scene): void {
    const { view, painter, trackDrawing, fleet } = this;
    this.extent ??= { bounds: this.track.index.bounds(), ground: groundOf(this.track) };
    view.drawDistance = drawDistanceOf(scene.camera, this.extent.bounds);
    view.set(scene.camera, target.width, target.height);
    this.uniforms.write(view, scene, this.extent.ground);
    const blockout = this.prepareBlockout(target, scene);
    this.structures.prepare(blockout?.footing);
    trackDrawing.prepare(scene, this.uniforms.casters);
    fleet.prepare(scene.crafts, view.position);

    painter.begin(target);
    fleet.drawHulls();
    this.structures.draw();
    trackDrawing.drawFaces(scene.wireframe);
    blockout?.drawSolid();
    drawBackdrop(painter, view.orthographic);
    trackDrawing.drawShadow();
    if (scene.reference) this.reference.draw(scene.reference, view.position);
    trackDrawing.drawDecals();
    blockout?.drawFaded();
    fleet.drawGhostsAndFlames();
    this.lists.draw(scene.lists);
    painter.end();
    this.lists.releaseUnused();
  }

  destroy(): void {
    const { mesh, painter, structures, trackDrawing, fleet, reference, lists, uniforms } = this;
    for (const part of [mesh, painter, structures, trackDrawing, fleet, reference, lists, uniforms.buffer])
      part.destroy();
    this.blockout?.destroy();
  }

  private prepareBlockout(
    target: GPUTexture,
    { blockout: Drawing, camera, pixelRatio }: Scene,
  ): BlockoutDrawing | undefined {
    const blockout = Drawing && this.track.layout.blockout;
    if (blockout?.mesh !== this.blockout?.mesh) {
      this.blockout?.destroy();
      this.blockout = blockout && new Drawing(this.painter, this.track, blockout.mesh);
    }
    if (blockout) this.blockout?.prepare(blockout, camera, target, pixelRatio < 1);
    return this.blockout;
  }
}

function drawDistanceOf({ position, orthographicHeight }: Camera, bounds: Float64Array | null): number {
  if (!bounds || orthographicHeight !== null) return UNLIMITED;
  const x = position[0] - clamp(position[0], bounds[0], bounds[3]);
  const y = position[1] - clamp(position[1], bounds[1], bounds[4]);
  const z = position[2] - clamp(position[2], bounds[2], bounds[5]);
  return NEAREST_HAZE + HAZE_RETREAT * hypot(x, y, z);
}
