import type { Drag, Pointer } from '../../editor/drag.ts';
import type { Session } from '../../editor/session.ts';
import { attempt } from '../widgets/notices.ts';
import type { Viewport } from './viewport.ts';

/** Follows the mouse, and feeds it to the one drag that may be in progress. */
export class Drags {
  current: Drag | null = null;
  /** The live value of the current drag. */
  readout = '';
  /** Whether the mouse is on the picture, and not on a panel or a menu. */
  overView = false;
  private client: { readonly x: number; readonly y: number } | null = null;

  constructor(
    private readonly session: Session,
    private readonly viewport: Viewport,
    private readonly refresh: () => void,
  ) {
    const follow = ({ clientX, clientY, target }: PointerEvent) => {
      this.overView = target === viewport.canvas;
      const moved = clientX !== this.client?.x || clientY !== this.client.y;
      this.client = { x: clientX, y: clientY };
      if (moved) this.step();
    };
    window.addEventListener('pointermove', follow, true);
    window.addEventListener('pointerdown', follow, true);
    // A button or a field must not change the layout under a drag.
    window.addEventListener('pointerdown', () => this.overView || this.finish(), true);
    window.addEventListener('blur', () => this.finish());
    // A drag holds nodes and values from its start, which any other change outdates.
    session.changed.on(({ cause }) => cause === 'preview' || this.cancel());
  }

  get active(): boolean {
    return this.current !== null;
  }

  get pointer(): Pointer {
    const { left, top, width, height } = this.viewport.box;
    const { x, y } = this.client ?? { x: left + width / 2, y: top + height / 2 };
    return { x: x - left, y: y - top, view: this.viewport.view };
  }

  /** Returns the function that finishes it, if nothing else has. */
  start(drag: Drag): () => void {
    this.finish();
    this.current = drag;
    this.readout = '';
    if (drag.immediate) this.step();
    this.refresh();
    return () => this.current === drag && this.finish();
  }

  /** Applies the drag at the mouse's place. */
  step(): void {
    const { current } = this;
    if (!current) return;
    attempt(() => {
      this.readout = current.move(this.pointer);
    });
    // A marquee grows even while it takes in no more nodes.
    this.viewport.repaint();
    this.refresh();
  }

  finish(): void {
    this.end((drag) => {
      drag.finish?.();
      this.session.commit();
    });
  }

  cancel(): void {
    this.end(() => this.session.cancel());
  }

  private end(how: (drag: Drag) => void): void {
    const { current } = this;
    if (!current) return;
    this.current = null;
    attempt(() => how(current));
    current.dispose?.();
    this.refresh();
  }
}
