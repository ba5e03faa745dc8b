import { Signal } from '../../editor/signal.ts';
import { Renderer } from '../../gpu/renderer.ts';
import type { Scene } from '../../gpu/scene.ts';
import type { Layout } from '../../layout/layout.ts';
import type { Track, TrackChanges } from '../../track/track.ts';

/** After this many losses within the time below, the device is given up on. */
const MOST_LOSSES = 5;
const LOSS_MEMORY_MS = 10_000;
const RETRY_MS = 300;
/** Firefox looks for finished work only at a submit and ten times a second, so while frames are out it is prodded. */
const PROD_MS = 2;

export type GpuState = 'starting' | 'ready' | 'lost' | 'no-api' | 'no-adapter' | 'given-up';

/** The canvas's GPU device and renderer. Everything on the device derives from the track, so a loss costs nothing. */
export class GpuCanvas {
  readonly stateChanged = new Signal<GpuState>();
  /** A frame has left the GPU. */
  readonly freed = new Signal();
  state: GpuState = 'starting';
  device: GPUDevice | null = null;
  renderer: Renderer | null = null;
  /** Milliseconds from the submit of the last finished frame until the GPU was through with it. */
  latency = 0;
  private context: GPUCanvasContext | null = null;
  /** When each frame that is on the GPU was submitted. */
  private readonly inFlight: number[] = [];
  private readonly needsProdding = navigator.userAgent.includes('Firefox');
  private prodding = 0;
  private mostInFlight = 1;
  private losses: number[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private track: Track,
  ) {}

  /** Frames queued on a slow GPU would only add lag. */
  get canDraw(): boolean {
    return this.renderer !== null && this.inFlight.length < this.mostInFlight;
  }

  get busy(): boolean {
    return this.inFlight.length > 0;
  }

  async start(): Promise<void> {
    if (!navigator.gpu) return this.become('no-api');
    const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
    const requiredFeatures = (['timestamp-query'] as const).filter((name) => adapter?.features.has(name));
    const device = await adapter?.requestDevice({ requiredFeatures }).catch(() => null);
    if (!adapter || !device) return this.state === 'starting' ? this.become('no-adapter') : this.recover();
    const format = navigator.gpu.getPreferredCanvasFormat();
    this.context = this.canvas.getContext('webgpu') as GPUCanvasContext;
    this.context.configure({ device, format, alphaMode: 'opaque' });
    this.mostInFlight = adapter.info.isFallbackAdapter ? 1 : 3;
    this.device = device;
    this.renderer = new Renderer(device, format, this.track);
    device.lost.then(() => this.recover());
    // Safari has no `onuncapturederror`.
    device.addEventListener('uncapturederror', ({ error }) => reportError(new Error(error.message)));
    this.become('ready');
  }

  /** Draws another track from now on. */
  show(track: Track): void {
    if (track === this.track) return;
    this.track = track;
    this.renderer?.destroy();
    this.renderer = this.device && new Renderer(this.device, navigator.gpu.getPreferredCanvasFormat(), track);
  }

  /** Call it after every update of a track that may be the one shown. */
  update(track: Track, changes: TrackChanges): void {
    if (track === this.track) this.renderer?.update(changes);
  }

  /** Call it before such an update, to give the GPU a start. */
  expect(track: Track, layout: Layout): void {
    if (track === this.track) this.renderer?.mesh.expect(track, layout);
  }

  draw(scene: Scene, width: number, height: number): void {
    const { canvas, device, renderer, context } = this;
    if (!device || !renderer || !context) return;
    const largest = device.limits.maxTextureDimension2D;
    const [pixelsWide, pixelsHigh] = [Math.min(width, largest), Math.min(height, largest)];
    if (canvas.width !== pixelsWide) canvas.width = pixelsWide;
    if (canvas.height !== pixelsHigh) canvas.height = pixelsHigh;
    renderer.draw(context.getCurrentTexture(), scene);
    if (this.needsProdding && !this.busy)
      this.prodding = window.setInterval(() => this.device?.queue.submit([]), PROD_MS);
    this.inFlight.push(performance.now());
    device.queue.onSubmittedWorkDone().then(this.frameDone, this.frameDone);
  }

  private readonly frameDone = (): void => {
    // Not before the first picture, which it would hold up.
    this.renderer?.compileAhead();
    this.latency = performance.now() - (this.inFlight.shift() as number);
    if (!this.busy) clearInterval(this.prodding);
    this.freed.emit();
  };

  private recover(): void {
    const now = performance.now();
    this.device = this.renderer = null;
    this.losses = [...this.losses.filter((time) => now - time < LOSS_MEMORY_MS), now];
    this.become(this.losses.length > MOST_LOSSES ? 'given-up' : 'lost');
    if (this.state === 'lost') setTimeout(() => this.start(), RETRY_MS * (this.losses.length - 1));
  }

  private become(state: GpuState): void {
    this.state = state;
    this.stateChanged.emit(state);
  }
}
