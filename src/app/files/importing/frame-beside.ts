import { vec3d } from 'wgpu-matrix';
import { poseShowing } from '../../../editor/camera-rig.ts';
import { axesOfEuler } from '../../../math/euler.ts';
import { DEGREE } from '../../../math/scalar.ts';
import { triple } from '../../../math/vector.ts';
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
  const pose = {
    ...rig.goal,
    ...poseShowing(points, rig.goal, (view.width - covered) / view.height, MARGIN),
  };
  const halfHeight = pose.distance * Math.tan((rig.camera.fieldOfView * DEGREE) / 2);
  const { right } = axesOfEuler([pose.pitch, pose.yaw, 0]);
  rig[how]({
    ...pose,
    target: triple(vec3d.addScaled(pose.target, right, (-halfHeight * covered) / view.height)),
  });
  viewport.invalidate();
}
