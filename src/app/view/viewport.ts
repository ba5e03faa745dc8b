import { CameraRig, poseShowing } from '../../editor/camera-rig.ts';
import type { Pointer } from '../../editor/drag.ts';
import type { Session } from '../../editor/session.ts';
import { Signal } from '../../editor/signal.ts';
import { View } from '../../gpu/camera.ts';
import type { DrawList } from '../../gpu/draw-list.ts';
import { RenderScale } from '../../gpu/render-scale.ts';
import { type CraftDrawing, createScene } from '../../gpu/scene.ts';
import type { Vec3 } from '../../math/vector.ts';
import { type Commands, type Context, EDITING } from '../commands/commands.ts';
import { byId } from '../widgets/dom.ts';
import { GpuCanvas } from './gpu-canvas.ts';

/** Frames this close together are one stretch of motion; after this long a rest, the picture is drawn sharp. */
const REST_MS = 250;
const FIRST_FRAME_SECONDS = 1 / 60;

/** Part of the view, in CSS pixels. */
export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function covers({ left, top, width, height }: Box, x: number, y: number): boolean {
  return x >= left && x <= left + width && y >= top && y <= top + height;
}

function boxOf({ offsetLeft, offsetTop, offsetWidth, offsetHeight }: HTMLElement): Box {
  return { left: offsetLeft, top: offsetTop, width: offsetWidth, height: offsetHeight };
}

/** What a feature adds to the picture. Call `viewport.invalidate()` when it has something new to show. */
export interface Layer {
  /** The modes in which it shows; by default both editing modes. */
  readonly contexts?: readonly Context[];
  readonly lists?: readonly DrawList[];
  /** Read before each drawing in the editor. */
  readonly crafts?: readonly CraftDrawing[];
  /** Called on every animation frame. Returning true asks for a drawing, and for another frame. */
  advance?(seconds: number): boolean;
  /** Called just before a drawing: the time to refill lists. */
  prepare?(view: View): void;
  /** Draws above the 3D picture, in CSS pixels. `labels` has the cards and those of earlier layers, and takes its own. */
  paint?(context: CanvasRenderingContext2D, view: View, labels: Box[]): void;
  /** Where its marks lie in the picture, for labels that would keep off them. */
  marks?(view: View): readonly Box[];
  /** Offered a left click that hit nothing of the editor's. True takes it. */
  click?(pointer: Pointer): boolean;
}

/** The 3D view and its frame loop, which runs only while something changes. */
export class Viewport {
  readonly canvas = byId('canvas') as HTMLCanvasElement;
  /** For HTML that lies over the picture, such as the HUD. Its children let the mouse through by default. */
  readonly overlay = byId('overlay');
  readonly scene = createScene();
  readonly rig = new CameraRig();
  readonly renderScale = new RenderScale();
  readonly gpu: GpuCanvas;
  /** Main-thread milliseconds of the latest frame, mesh rebuild and simulation tick, and frames a second. */
  readonly timings = { frame: 0, rebuild: 0, tick: 0, frameRate: 0 };
  /** A frame has been submitted, and is in `timings`. */
  readonly drawn = new Signal();
  framesDrawn = 0;
  /** The canvas's place on the page. It is kept, because asking for it in a drag would force a layout. */
  box: Box = { left: 0, top: 0, width: 1, height: 1 };
  /** A 2D canvas over the picture, for the layers' `paint`. */
  private readonly annotations = (byId('annotations') as HTMLCanvasElement).getContext(
    '2d',
  ) as CanvasRenderingContext2D;
  private readonly currentView = new View();
  private readonly layers: Layer[] = [];
  private shown: Layer[] = [];
  private readonly crafts: CraftDrawing[] = [];
  private readonly labels: Box[] = [];
  private readonly cards = new Map<HTMLElement, Box>();
  private readonly cardObserver = new ResizeObserver(() => {
    for (const card of this.cards.keys()) this.cards.set(card, boxOf(card));
    this.repaint();
  });
  private driver: ((seconds: number) => void) | null = null;
  private pageWidth = 0;
  private stale = true;
  private annotationsStale = false;
  private requested = false;
  private annotated = false;
  private lastAdvance: number | null = null;
  private lastDrawn = -Infinity;
  private restTimer = 0;

  constructor(
    session: Session,
    private readonly commands: Commands,
  ) {
    this.gpu = new GpuCanvas(this.canvas, session.track);
    this.gpu.stateChanged.on(() => this.invalidate());
    this.gpu.freed.on(() => this.stale && this.requestFrame());
    let start = 0;
    session.rebuilding.on(() => {
      start = performance.now();
      this.gpu.expect(session.track, session.layout);
    });
    session.changed.on(({ track }) => {
      this.gpu.update(session.track, track);
      this.timings.rebuild = performance.now() - start;
      this.invalidate();
    });
    session.selectionChanged.on(() => this.invalidate());
    commands.modeChanged.on(() => this.chooseLayers());
    const observer = new ResizeObserver(() => this.measure());
    for (const element of [this.canvas, byId('dock-left')]) observer.observe(element);
    window.addEventListener('resize', () => this.measure());
  }

  /** The same as `gpu`, for scripts that were written against this name. */
  get surface(): GpuCanvas {
    return this.gpu;
  }

  /** The camera as it is now, in CSS pixels. */
  get view(): View {
    if (!this.driver) this.scene.camera = this.rig.camera;
    return this.currentView.set(this.scene.camera, this.box.width, this.box.height);
  }

  /** Whether all that was asked for is on the screen. */
  get idle(): boolean {
    return !this.stale && !this.requested && !this.gpu.busy && this.restTimer === 0;
  }

  get visibleLayers(): readonly Layer[] {
    return this.shown;
  }

  addLayer(layer: Layer): void {
    this.layers.push(layer);
    this.chooseLayers();
  }

  /** Lays an element over the picture, such as a legend, for labels to keep off. */
  addCard(card: HTMLElement): void {
    this.overlay.append(card);
    this.cards.set(card, boxOf(card));
    for (const element of [card, this.overlay]) this.cardObserver.observe(element);
  }

  /** Asks for a drawing. */
  invalidate(): void {
    this.stale = true;
    this.requestFrame();
  }

  /** Asks only for the layers' `paint`, which costs the GPU nothing. */
  repaint(): void {
    this.annotationsStale = true;
    this.requestFrame();
  }

  /**
   * Enters play mode: `driver` is called on every animation frame, and sets `scene.camera`. Returns the
   * function that gives the view back to the editor.
   */
  takeOver(driver: (seconds: number) => void): () => void {
    const { mode } = this.commands;
    this.driver = driver;
    this.commands.mode = 'play';
    return () => {
      this.driver = null;
      this.commands.mode = mode;
    };
  }

  /** Brings the points into view, with `margin` units round each. */
  frame(points: readonly Vec3[], margin = 16, how: 'glide' | 'jump' = 'glide'): void {
    if (points.length === 0) return;
    this.measure();
    const pose = poseShowing(points, this.rig.goal, this.box.width / this.box.height, margin);
    if (how === 'glide') this.rig.glideTo(pose);
    else this.rig.jumpTo(pose);
  }

  private measure(): void {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const before = this.box;
    this.box = { left, top, width: Math.max(1, width), height: Math.max(1, height) };
    // A dock that takes room from the view must not cut off the sides of what was in it.
    if (this.pageWidth === window.innerWidth) this.rig.standBack(before.width / this.box.width);
    this.pageWidth = window.innerWidth;
    this.invalidate();
  }

  private chooseLayers(): void {
    this.shown = this.layers.filter(({ contexts = EDITING }) => contexts.includes(this.commands.mode));
    this.scene.lists = this.shown.flatMap(({ lists = [] }) => lists);
    this.invalidate();
  }

  private requestFrame(): void {
    if (!this.requested) requestAnimationFrame(this.runFrame);
    this.requested = true;
  }

  private readonly runFrame = (time: number): void => {
    const start = performance.now();
    const seconds = this.lastAdvance === null ? FIRST_FRAME_SECONDS : (time - this.lastAdvance) / 1000;
    this.requested = false;
    let moving = this.driver !== null || this.rig.advance(seconds);
    this.driver?.(seconds);
    for (const layer of this.shown) if (layer.advance?.(seconds)) moving = true;
    this.lastAdvance = moving ? time : null;
    if (moving) this.invalidate();
    if (!this.stale && this.annotationsStale) this.paint(this.view);
    if (this.stale && this.renderScale.skips(time, this.gpu.busy)) {
      this.requestFrame();
      return;
    }
    if (!this.stale || !this.gpu.canDraw) return;
    this.draw(this.scaleAt(time, moving));
    this.timings.frame = performance.now() - start;
    this.drawn.emit();
  };

  /** Motion may be drawn coarsely to keep up. A still picture never is. */
  private scaleAt(time: number, moving: boolean): number {
    const interval = time - this.lastDrawn;
    this.lastDrawn = time;
    if (!moving && interval >= REST_MS) return this.renderScale.fixed ?? 1;
    this.renderScale.observe(interval, this.gpu.latency, this.timings.frame);
    this.timings.frameRate += (1000 / interval - this.timings.frameRate) / 8;
    return this.renderScale.value;
  }

  private draw(scale: number): void {
    const { scene, view } = this;
    for (const layer of this.shown) layer.prepare?.(view);
    if (!this.driver) this.gatherCrafts();
    this.stale = false;
    scene.pixelRatio = devicePixelRatio * scale;
    this.gpu.draw(scene, Math.ceil(view.width * scene.pixelRatio), Math.ceil(view.height * scene.pixelRatio));
    this.paint(view);
    this.framesDrawn++;
    clearTimeout(this.restTimer);
    this.restTimer = 0;
    if (this.driver || scale === (this.renderScale.fixed ?? 1)) return;
    this.restTimer = window.setTimeout(() => this.invalidate(), REST_MS + 50);
  }

  private gatherCrafts(): void {
    this.crafts.length = 0;
    for (const { crafts } of this.shown) if (crafts) this.crafts.push(...crafts);
    this.scene.crafts = this.crafts;
  }

  private paint(view: View): void {
    const { annotations } = this;
    this.annotationsStale = false;
    const painting = this.shown.some((layer) => layer.paint);
    if (!painting && !this.annotated) return;
    this.annotated = painting;
    const [width, height] = [
      Math.round(view.width * devicePixelRatio),
      Math.round(view.height * devicePixelRatio),
    ];
    if (annotations.canvas.width !== width || annotations.canvas.height !== height)
      Object.assign(annotations.canvas, { width, height });
    annotations.reset();
    annotations.scale(devicePixelRatio, devicePixelRatio);
    this.labels.length = 0;
    this.labels.push(...this.cards.values());
    for (const layer of this.shown) layer.paint?.(annotations, view, this.labels);
  }
}
