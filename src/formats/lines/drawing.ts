// What a reader finds in a file of centre lines, before any is chosen, turned upright, sized or fitted.
import type { Triple } from '../../math/vector.ts';
import type { LineSource } from '../format.ts';

export interface LinePoint {
  /** Right-handed, in the file's units. With Z up, X is east and Y north; a flat drawing has Z up and 0. */
  readonly position: Triple;
  /** From here to the floor's left edge and to its right, as seen going along the line. For all points or none. */
  readonly widths?: readonly [left: number, right: number];
  /** Degrees from level that raise the right edge. For all points or none. */
  readonly bank?: number;
  /** In place of `bank`: a strip's direction from one edge to the other. The same edge leads all along. */
  readonly across?: Triple;
}

export interface Line {
  /** The file's own name for it, or empty. */
  readonly name: string;
  /** In the file's order. The first may or may not come again at the end, and others may be repeated. */
  readonly points: readonly LinePoint[];
  /** Whether the file says that it is closed. One that does not is closed if it nearly closes. */
  readonly closed?: boolean;
  /** Whether it only lies behind or round what was drawn, and so is unlikely to be the track. */
  readonly isBackdrop?: boolean;
}

export interface Drawing {
  /** Such as "GPX track". */
  readonly format: string;
  /** The file's own title, if it has one. */
  readonly name?: string;
  /** In the file's order. */
  readonly lines: readonly Line[];
  /**
   * `exact` points were computed from a curve or a mesh, and are followed closely. `traced` ones were surveyed or
   * clicked, and may be sparse, with corners at them. `recorded` ones carry a GPS receiver's jitter.
   */
  readonly precision: 'exact' | 'traced' | 'recorded';
  /** A `picture`'s units mean nothing. A `model`'s are likely to be meant as ours. */
  readonly units: 'metres' | 'model' | 'picture';
  /** `fixed` if the format has Z up. An axis if this file names its heights. Otherwise it is guessed from the shape. */
  readonly up?: 'fixed' | 'y' | 'z' | 'usually y';
  /** What the reader itself had to guess. */
  readonly guesses?: LineSource['guesses'];
  readonly warnings?: readonly string[];
}

/** In all of a file's lines together. */
export const MOST_POINTS = 250_000;
