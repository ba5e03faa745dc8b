import { splineDoubleClick, splinePress, zonePress } from '../../editor/clicks.ts';
import type { Pointer, Press } from '../../editor/drag.ts';
import { describeStroke } from '../../editor/drawing/stroke-words.ts';
import { strokeAt } from '../../editor/drawing/strokes.ts';
import { nodeHandles, zoneHandles } from '../../editor/gizmos.ts';
import { type Handle, pickHandle } from '../../editor/handles.ts';
import { padTarget } from '../../editor/pads/pad-press.ts';
import { describePadClick } from '../../editor/pads/pad-words.ts';
import { padAt, type TileHit } from '../../editor/pads/tile-picking.ts';
import { nodeUnder, pickZone, pixelsTo } from '../../editor/picking.ts';
import type { Workbench } from '../../editor/workbench.ts';
import type { TrackNode } from '../../layout/layout.ts';
import type { App } from '../app.ts';
import { ignoreStrayDoubleClicks } from '../widgets/double-clicks.ts';
import { attempt } from '../widgets/notices.ts';
import type { CameraControls } from './camera-controls.ts';

const [LEFT, MIDDLE] = [0, 1];
/** A press that moves fewer pixels than this is a click. */
const CLICK_SLACK = 4;
/** A node this near the pointer is meant, even under a handle. */
const NODE_CORE = 7;

/** A question to be answered by clicking in the view. */
export interface Prompt {
  readonly hint: string;
  /** Whether what it asks about is still there. Once it is not, the prompt ends. */
  holds(): boolean;
  click(pointer: Pointer): void;
}

/** The mouse buttons in the view, and what is under the pointer. */
export class Mouse {
  hoveredNode: TrackNode | undefined;
  /** The tile that a click would put a pad on, or whose pad it would select. */
  hoveredTile: TileHit | undefined;
  /** The title of the handle that is under the pointer or being dragged. */
  hoveredHandle: string | undefined;
  /** What a click would do, while the Draw tool is in hand. */
  drawingHint = '';
  /** The same for pads: in their tool, or over one. */
  padHint = '';
  prompt: Prompt | null = null;
  private readonly isStray = ignoreStrayDoubleClicks();
  /** What a press does is decided only as it ends or moves on, since a key may edit the layout meanwhile. */
  private pending: { readonly start: Pointer; readonly press: () => Press; readonly orbits: boolean } | null =
    null;
  private finishDrag: (() => void) | null = null;

  constructor(
    private readonly app: App,
    private readonly bench: Workbench,
    private readonly camera: CameraControls,
  ) {
    const { canvas } = app.viewport;
    const whileEditing =
      <Kind>(listener: (event: Kind) => void) =>
      (event: Kind) =>
        app.commands.mode !== 'play' && attempt(() => listener(event));
    canvas.addEventListener(
      'pointerdown',
      whileEditing((event) => this.down(event)),
    );
    canvas.addEventListener(
      'pointermove',
      whileEditing((event) => this.move(event)),
    );
    canvas.addEventListener(
      'pointerup',
      whileEditing(() => this.up()),
    );
    canvas.addEventListener(
      'pointerleave',
      whileEditing(() => this.hover()),
    );
    canvas.addEventListener(
      'dblclick',
      whileEditing(() => this.doubleClick()),
    );
    canvas.addEventListener('lostpointercapture', () => this.release());
    // The middle button would start the browser's own scrolling.
    canvas.addEventListener('mousedown', (event) => event.button === MIDDLE && event.preventDefault());
    app.refreshed.on(whileEditing(() => this.hover()));
    app.session.changed.on(({ cause }) => {
      if (cause === 'replace') this.abandon();
      else if (!this.prompt?.holds()) this.prompt = null;
    });
    app.commands.modeChanged.on(() => this.abandon());
  }

  get drawing(): boolean {
    return this.bench.tools.tool === 'draw' && this.app.commands.mode === 'splines' && !this.prompt;
  }

  handles(): Handle[] {
    const { commands, viewport } = this.app;
    if (this.prompt) return [];
    return (commands.mode === 'zones' ? zoneHandles : nodeHandles)(this.bench, viewport.view);
  }

  private handleAt(pointer: Pointer): Handle | undefined {
    const handle = pickHandle(this.handles(), pointer);
    const node = handle && this.app.commands.mode === 'splines' && nodeUnder(this.app.session.track, pointer);
    const onTip = handle?.tip && pixelsTo(pointer, handle.path[handle.path.length - 1]) < NODE_CORE;
    return node && !onTip && pixelsTo(pointer, node.position) < NODE_CORE ? undefined : handle;
  }

  private tileAt(pointer: Pointer): TileHit | undefined {
    return this.app.commands.mode === 'splines' && !this.prompt ? padTarget(this.bench, pointer) : undefined;
  }

  /** Alt+drag orbits, unless it begins on a pad in the Pad tool, or on the selected pad. */
  private copiesPad(start: Pointer): boolean {
    const { session, tools } = this.bench;
    const tile = this.tileAt(start);
    const under = tile && padAt(tile);
    return under !== undefined && (tools.tool === 'pad' || under.pad === session.selection.pad?.pad);
  }

  private down(event: PointerEvent): void {
    const { drags, viewport } = this.app;
    if (drags.active) {
      // A drag that a key or a menu began.
      if (event.button === LEFT) drags.finish();
      else drags.cancel();
    } else if (event.button === LEFT) {
      const start = drags.pointer;
      const orbits = event.altKey && !this.copiesPad(start);
      this.pending = { start, press: () => this.pressAt(start, event), orbits };
      viewport.canvas.setPointerCapture(event.pointerId);
    } else
      this.camera.start(
        event.shiftKey && event.button === MIDDLE ? 'pan' : event.button === MIDDLE ? 'orbit' : 'fly',
        event,
      );
  }

  private pressAt(start: Pointer, { ctrlKey, metaKey, shiftKey, altKey }: PointerEvent): Press {
    const mode = ctrlKey || metaKey ? 'remove' : altKey ? 'range' : shiftKey ? 'add' : 'replace';
    const press = (this.app.commands.mode === 'zones' ? zonePress : splinePress)(this.bench, start, mode);
    const handle = mode === 'replace' ? this.handleAt(start) : undefined;
    this.hoveredHandle = handle?.title;
    return handle ? { click: () => true, drag: () => handle.drag(start) } : press;
  }

  private move(event: PointerEvent): void {
    const { drags } = this.app;
    const { pending } = this;
    const { x, y } = drags.pointer;
    if (!pending) this.hover();
    else if (!this.prompt && Math.hypot(x - pending.start.x, y - pending.start.y) >= CLICK_SLACK) {
      this.pending = null;
      if (pending.orbits) this.camera.start(event.shiftKey ? 'pan' : 'orbit', event);
      else {
        this.finishDrag = drags.start(pending.press().drag());
        drags.step();
      }
    }
  }

  private up(): void {
    const pending = this.isStray() ? null : this.pending;
    this.release();
    if (pending && this.prompt) this.prompt.click(pending.start);
    else if (pending && !pending.press().click()) {
      this.app.viewport.visibleLayers.some((layer) => layer.click?.(pending.start));
    }
    this.app.refresh();
  }

  private abandon(): void {
    this.pending = this.prompt = null;
  }

  private release(): void {
    this.finishDrag?.();
    this.pending = this.finishDrag = null;
  }

  private doubleClick(): void {
    const { commands, drags } = this.app;
    if (commands.mode === 'splines' && !this.prompt && !this.isStray())
      splineDoubleClick(this.bench, drags.pointer);
    this.app.refresh();
  }

  private hover(): void {
    const { drags, session, viewport, commands } = this.app;
    if (drags.active || this.pending) return;
    const { pointer } = drags;
    const looking = drags.overView && !this.camera.steering;
    const handle = looking ? this.handleAt(pointer)?.title : undefined;
    const { tool, padKind } = this.bench.tools;
    const tile = looking && !handle ? this.tileAt(pointer) : undefined;
    const padHint = tile || tool === 'pad' ? describePadClick(tile, padKind) : '';
    const node = looking && !handle && !tile && !this.prompt ? nodeUnder(session.track, pointer) : undefined;
    const placing = this.prompt !== null || this.drawing || tool === 'pad';
    const stroke = this.drawing && looking ? strokeAt(this.bench, pointer) : undefined;
    const drawingHint = this.drawing ? describeStroke(session, stroke) : '';
    const onZone = looking && commands.mode === 'zones' && pickZone(session.layout, pointer);
    viewport.canvas.style.cursor = handle
      ? 'grab'
      : (node && stroke?.kind !== 'lay') || onZone || (tile && padAt(tile))
        ? 'pointer'
        : placing
          ? 'crosshair'
          : '';
    if (handle !== this.hoveredHandle || drawingHint !== this.drawingHint || padHint !== this.padHint)
      this.app.refresh();
    if (placing || tile || handle !== this.hoveredHandle || node !== this.hoveredNode) viewport.repaint();
    this.hoveredHandle = handle;
    this.hoveredNode = node;
    this.hoveredTile = tile;
    this.drawingHint = drawingHint;
    this.padHint = padHint;
  }
}
