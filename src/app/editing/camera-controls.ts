import { pickTrack } from '../../editor/picking.ts';
import { pointLevelWith } from '../../editor/pointer-geometry.ts';
import { centreOf } from '../../edits/group-edits.ts';
import { clamp } from '../../math/scalar.ts';
import type { Triple } from '../../math/vector.ts';
import type { App } from '../app.ts';
import { readPreference, writePreference } from '../storage/preferences.ts';

const LOOK_DEGREES_A_PIXEL = 0.18;
const ORBIT_DEGREES_A_PIXEL = 0.3;
const SPEED_RANGE = [2, 5000] as const;
const SPEED_UP = 3.5;
/** Powers of two for each pixel that a wheel or a pinch reports, and for each second of dolly. */
const WHEEL_ZOOM = 0.002;
const PINCH_ZOOM = 0.014;
const DOLLY_ZOOM = 1.6;
const PINCH_STEP = 25;
const PIXELS_A_LINE = 33;
const LONGEST_STEP_SECONDS = 0.1;

const FLY_KEYS = { Forward: 'KeyW', Backward: 'KeyS', Left: 'KeyA', Right: 'KeyD', Down: 'KeyQ', Up: 'KeyE' };

type Steering = 'fly' | 'orbit' | 'pan';

/** The mouse, trackpad and keys that move the editor's camera. */
export class CameraControls {
  steering: Steering | null = null;
  /** Units a second. */
  speed = 45;
  /** Null until the user chooses, or until a wheel that scrolls both ways at once shows itself a trackpad. */
  private trackpad = readPreference<boolean | null>('trackpad', null);
  private pivot: Triple = [0, 0, 0];
  private last = { x: 0, y: 0 };

  constructor(private readonly app: App) {
    const { canvas } = app.viewport;
    canvas.addEventListener('pointermove', (event) => this.move(event));
    canvas.addEventListener('wheel', (event) => this.wheel(event), { passive: false });
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('pointerup', () => this.stop());
    canvas.addEventListener('lostpointercapture', () => this.stop());
    window.addEventListener('blur', () => this.stop());
    window.addEventListener('keydown', () => this.steering && app.viewport.invalidate());
    app.commands.modeChanged.on(() => this.stop());
    app.viewport.addLayer({ advance: (seconds) => this.advance(Math.min(seconds, LONGEST_STEP_SECONDS)) });
  }

  start(steering: Steering, event: PointerEvent): void {
    const { session, viewport, commands } = this.app;
    const zone = commands.mode === 'zones' ? session.selectedBox : undefined;
    const nodes = session.selectedNodes;
    this.pivot = zone?.position ?? (nodes.length > 0 ? centreOf(nodes) : viewport.rig.goal.target);
    this.steering = steering;
    this.last = { x: event.clientX, y: event.clientY };
    viewport.canvas.setPointerCapture(event.pointerId);
    commands.flying = true;
  }

  private stop(): void {
    if (!this.steering) return;
    this.steering = null;
    this.app.commands.flying = false;
  }

  private move({ clientX: x, clientY: y, buttons }: PointerEvent): void {
    // The browser's own menu keeps the button's release to itself.
    if (buttons === 0) this.stop();
    if (!this.steering) return;
    const { viewport } = this.app;
    const { rig, view } = viewport;
    const [dx, dy] = [x - this.last.x, y - this.last.y];
    this.last = { x, y };
    if (this.steering === 'orbit')
      rig.orbit(dx * ORBIT_DEGREES_A_PIXEL, dy * ORBIT_DEGREES_A_PIXEL, this.pivot);
    else if (this.steering === 'pan' || view.orthographic) rig.pan(-dx / view.height, dy / view.height);
    else rig.look(dx * LOOK_DEGREES_A_PIXEL, dy * LOOK_DEGREES_A_PIXEL);
    viewport.invalidate();
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const { viewport, commands, drags } = this.app;
    if (commands.mode === 'play' || drags.active) return;
    const { rig, view } = viewport;
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE;
    const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
    if (dx !== 0 && dy !== 0) this.trackpad ??= true;
    if (this.steering === 'fly')
      this.speed = clamp(this.speed * 2 ** (-(dy || dx) * WHEEL_ZOOM), ...SPEED_RANGE);
    else if (event.ctrlKey) this.zoom(clamp(dy, -PINCH_STEP, PINCH_STEP) * PINCH_ZOOM);
    else if (!this.trackpad) this.zoom(dy * WHEEL_ZOOM);
    else if (event.shiftKey || view.orthographic) rig.pan(dx / view.height, -dy / view.height);
    else rig.orbit(-dx * ORBIT_DEGREES_A_PIXEL, -dy * ORBIT_DEGREES_A_PIXEL);
    viewport.invalidate();
    this.app.refresh();
  }

  private zoom(doublings: number): void {
    const { session, drags, viewport, features } = this.app;
    const { pointer } = drags;
    const pivot =
      pickTrack(session.track, pointer)?.point ??
      features.editing?.tools.surface?.pointAt(pointer) ??
      pointLevelWith(pointer, viewport.rig.goal.target);
    viewport.rig.zoom(2 ** doublings, pivot);
  }

  private advance(seconds: number): boolean {
    if (!this.steering) return false;
    const { keyboard, viewport } = this.app;
    const held = (way: string) => Number(keyboard.isHeld(`camera.${way}`));
    const step = seconds * (held('fast') ? SPEED_UP : 1);
    const [right, up, forward] = [
      held('right') - held('left'),
      held('up') - held('down'),
      held('forward') - held('backward'),
    ];
    if (right === 0 && up === 0 && forward === 0) return false;
    const distance = this.speed * step;
    if (this.steering === 'fly') viewport.rig.fly(right * distance, up * distance, forward * distance);
    else viewport.rig.zoom(2 ** (-forward * DOLLY_ZOOM * step), this.pivot);
    return true;
  }

  addCommands(): void {
    const flying = { group: 'Camera, with the right button held', contexts: ['flying'], held: true } as const;
    this.app.commands.add(
      ...Object.entries(FLY_KEYS).map(([way, key]) => ({
        ...flying,
        id: `camera.${way.toLowerCase()}`,
        title: `Move ${way}`,
        keys: [key],
      })),
      // In Firefox, Shift with the right button opens a menu that no page can prevent.
      { ...flying, id: 'camera.fast', title: 'Speed Up', keys: ['Space', 'Shift'] },
      {
        id: 'camera.trackpad',
        title: 'Trackpad Navigation',
        description: 'Two fingers orbit or pan, and a pinch zooms. Without it, scrolling zooms.',
        group: 'Display',
        menu: 'View',
        checked: () => this.trackpad === true,
        run: () => {
          this.trackpad = !this.trackpad;
          writePreference('trackpad', this.trackpad);
        },
      },
    );
  }
}
