import { vec3d } from 'wgpu-matrix';
import { tidy } from '../edits/aim.ts';
import { USUAL_CLEARANCE } from '../edits/blockout/clearance.ts';
import type { Clip } from '../edits/group-edits.ts';
import { DEFAULT_PIECES, type Piece, type PieceKind } from '../edits/piece-paths.ts';
import type { Shape } from '../layout/layout.ts';
import type { Pad } from '../layout/pad.ts';
import { type Triple, triple, type Vec3 } from '../math/vector.ts';
import type { PadKind } from '../track/fittings/pads.ts';
import type { Side } from '../track/span.ts';
import type { Footing } from '../track/supports.ts';
import type { Drag, Pointer } from './drag.ts';
import type { Session } from './session.ts';
import type { StraightLock } from './straight-lock.ts';

/** What the left button does, and which handles the selection shows. */
export type Tool = 'move' | 'draw' | 'transform' | 'tilt' | 'tangent' | 'shape' | 'pad';

export const GRID_SIZES = [0.25, 0.5, 1, 2, 4, 8, 16, 32];

/** The blockout, as the tools meet it. Each answer is undefined where it is not. */
export interface Surface {
  /** The height of the surface that a place is over, or buried under. */
  readonly heightAt: Footing;
  pointAt(pointer: Pointer): Triple | undefined;
  /** Where a new node lands. */
  placeAt(pointer: Pointer): Triple | undefined;
}

/** The tools' settings and clipboards. They are no part of the layout, and undo leaves them alone. */
export class Tools {
  tool: Tool = 'move';
  gridSize = 1;
  snap = false;
  lock: StraightLock | null = null;
  storedHeight = 0;
  customTilt = 0;
  tangentAngle = 0;
  copiedShape: Shape | null = null;
  clips: readonly Clip[] = [];
  copiedPad: Pad | null = null;
  padKind: PadKind = 'speed';
  readonly pieces = structuredClone(DEFAULT_PIECES);
  pieceKind: PieceKind = 'arc';
  pieceSide: Side = 'right';
  dropLines = true;
  /** While a blockout shows. It is another object whenever that has moved. */
  surface: Surface | null = null;
  /** Whether new nodes land on it, `clearance` units up. */
  onBlockout = true;
  clearance = USUAL_CLEARANCE;

  piece(kind = this.pieceKind): Piece {
    return { ...this.pieces[kind], kind, side: this.pieceSide } as Piece;
  }

  /** To the nearest `step` while grid snap is on, else to two decimals. */
  round(value: number, step = this.gridSize): number {
    const unit = this.snap ? step : 0.01;
    return tidy(Math.round(value / unit) * unit);
  }

  /** Puts a point on the straight lock's line, or else rounds it along those axes. */
  constrain(point: Vec3, axes: readonly number[]): Triple {
    const { lock } = this;
    if (!lock || axes.every((axis) => axis === 1)) {
      return triple(triple(point).map((value, axis) => (axes.includes(axis) ? this.round(value) : value)));
    }
    const along = this.round(vec3d.dot(vec3d.subtract(point, lock.origin), lock.direction));
    const onLine = vec3d.addScaled(lock.origin, lock.direction, along);
    return [tidy(onLine[0]), axes.includes(1) ? this.round(point[1]) : point[1], tidy(onLine[2])];
  }
}

/** All that the editing commands need of a front end. */
export interface Workbench {
  readonly session: Session;
  readonly tools: Tools;
  /** The mouse if it is over the view, else the view's middle. */
  cursor(): Pointer;
  /** Starts a drag from where the mouse is, and returns what finishes it. */
  startDrag(make: (start: Pointer) => Drag): () => void;
  /** Tells the designer what a command did, if the front end has a place for that. */
  say?(message: string): void;
}
