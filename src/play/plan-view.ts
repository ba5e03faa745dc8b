// The track seen from above, for the minimap.
import type { Vec3 } from '../math/vector.ts';
import { RING } from '../track/rings/ring-layout.ts';
import { ringValue } from '../track/rings/rings.ts';
import type { Span } from '../track/span.ts';
import type { Track } from '../track/track.ts';

export type StrokeKind = 'floor' | 'maglock' | 'pit' | 'jump' | 'teleporter';

export interface Stroke {
  readonly kind: StrokeKind;
  /** Pixels from the top left corner. */
  readonly points: readonly (readonly [number, number])[];
  readonly height: number;
}

/** Pixels of track from one point of a stroke to the next. */
const STEP = 3;

function kindOf({ from }: Span): StrokeKind {
  if (from.teleporter) return 'teleporter';
  if (from.jump) return 'jump';
  if (from.recharge) return 'pit';
  return from.maglock ? 'maglock' : 'floor';
}

/** Fits a track into a square picture, with +Z up and +X to the right. */
export class PlanView {
  private readonly scale: number;
  private readonly middleX: number;
  private readonly middleZ: number;

  constructor(
    private readonly track: Track,
    private readonly size: number,
    margin: number,
  ) {
    const [left, , near, right, , far] = track.index.bounds() ?? [0, 0, 0, 0, 0, 0];
    this.scale = (size - 2 * margin) / Math.max(1, right - left, far - near);
    this.middleX = (left + right) / 2;
    this.middleZ = (near + far) / 2;
  }

  x(point: Vec3): number {
    return this.size / 2 + (point[0] - this.middleX) * this.scale;
  }

  y(point: Vec3): number {
    return this.size / 2 - (point[2] - this.middleZ) * this.scale;
  }

  /** One a span, the lowest first, so that a bridge is drawn over the road beneath it. */
  strokes(): Stroke[] {
    const strokes = this.track.spans().map((span): Stroke => {
      const steps = span.isGap ? 1 : Math.ceil((span.length * this.scale) / STEP);
      // A span too short to show a bend is spared the making of its rings.
      const between = Array.from({ length: Math.max(0, steps - 1) }, (_, i) =>
        ringValue({ span, section: (span.sections * (i + 1)) / steps }, RING.CENTRE),
      );
      const points = [span.from.position, ...between, span.to.position];
      return {
        kind: kindOf(span),
        points: points.map((point) => [this.x(point), this.y(point)]),
        height: span.from.position[1] + span.to.position[1],
      };
    });
    return strokes.sort((a, b) => a.height - b.height);
  }
}
