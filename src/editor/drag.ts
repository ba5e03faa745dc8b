import type { View } from '../gpu/camera.ts';

/** The mouse, in CSS pixels from the view's top left corner. */
export interface Pointer {
  readonly x: number;
  readonly y: number;
  readonly view: View;
}

/** Something that follows the mouse, by previewing edits or otherwise, until it is finished or cancelled. */
export interface Drag {
  readonly title: string;
  /** Whether it acts as it starts, before the mouse has moved. */
  readonly immediate?: boolean;
  /** Returns the live value, for the status line. */
  move(pointer: Pointer): string;
  /** Called before the previewed edit is committed. */
  finish?(): void;
  /** Called after a finish and after a cancel. */
  dispose?(): void;
}

/** What a press does if it is released where it began, and what it does if it moves on. */
export interface Press {
  /** Says whether it hit anything. */
  click(): boolean;
  drag(): Drag;
}
