import { vec3d } from 'wgpu-matrix';
import { pixelOf } from '../../editor/pointer-geometry.ts';
import { cornersOf } from '../../track/blockout/extent.ts';
import type { App } from '../app.ts';

/** A blockout that covers fewer pixels than this, corner to corner, would be missed. */
const SMALLEST_SEEN = 60;
/** The share of its size that is left round it. */
const MARGIN = 0.01;

export function frameBlockout({ session, viewport }: App): void {
  const { blockout } = session.layout;
  if (!blockout) return;
  const corners = cornersOf(blockout);
  viewport.frame(corners, MARGIN * vec3d.distance(corners[0], corners[7]));
}

/** Frames the blockout, unless the view is on track and shows the blockout too. */
export function keepInSight(app: App): void {
  const { session, viewport } = app;
  const { blockout } = session.layout;
  if (!blockout) return;
  const { view } = viewport;
  const [low, , , , , , , high] = cornersOf(blockout);
  const middle = vec3d.lerp(low, high, 0.5);
  const seen =
    pixelOf(view, middle) && vec3d.distance(low, high) > SMALLEST_SEEN * view.unitsPerPixel(middle);
  if (!seen || session.track.index.size === 0) frameBlockout(app);
}
