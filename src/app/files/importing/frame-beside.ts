import { vec3d } from 'wgpu-matrix';
import { poseShowing } from '../../../editor/camera-rig.ts';
import { axesOfEuler } from '../../../math/euler.ts';
import { DEGREE } from '../../../math/scalar.ts';
import { triple, type Vec3 } from '../../../math/vector.ts';
import type { App } from '../../app.ts';

/** Units round each node. */
const MARGIN = 12;
/** Beside a card that covers more of the view than this, the track would be too small to judge. */
const MOST_COVERED = 0.5;

/** Frames the track in the part of the view that lies right of a card. */
export function frameBeside({ viewport, session }: App, card: HTMLElement, how: 'glideTo' | 'jumpTo'): void {
  const { rig, overlay } = viewport;
  const view = overlay.getBoundingClientRect();
  const points = session.layout.routes.flatMap(({ nodes }) => nodes.map(({ position }) => position));
  if (points.length === 0 || view.height === 0) return;
  const reach = card.getBoundingClientRect().right - view.left;
  const covered = reach > 0 && reach < MOST_COVERED * view.width ? reach : 0;
  const { goal } = rig;
  const { right, forward } = axesOfEuler([goal.pitch, goal.yaw, 0]);
  // The middle of what is left lies off the view's axis by this slope. Sheared by it, it is an ordinary view.
  const slope = (Math.tan((rig.camera.fieldOfView * DEGREE) / 2) * covered) / view.height;
  const depthOf = (point: Vec3) => (goal.orthographic ? 0 : vec3d.dot(point, forward));
  const sheared = points.map((point) => vec3d.addScaled(point, right, -slope * depthOf(point)));
  const { target, distance } = poseShowing(sheared, goal, (view.width - covered) / view.height, MARGIN);
  rig[how]({
    distance,
    target: triple(vec3d.addScaled(target, right, slope * (depthOf(target) - distance))),
  });
  viewport.invalidate();
}
