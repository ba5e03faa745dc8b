// A blockout, for what it hides from the chase camera.
import { Vec3 } from 'cannon-es';
import { GRAZE, type Solid } from '../../../track/blockout/solid.ts';

/** A camera that is stopped on its way back from the craft stays this share of the way short of what stops it. */
const SHORT = 0.1;

export class Backdrop {
  private readonly eye = new Vec3();
  private readonly from = new Vec3();
  private readonly to = new Vec3();

  constructor(private readonly solid: Solid) {}

  /** Like any game's camera, the eye stays on the craft's side of a cliff or a low roof. */
  watch(craft: Vec3, eye: Vec3): void {
    const share = this.solid.firstMeeting(craft, eye);
    craft.lerp(eye, share < 1 ? share * (1 - SHORT) : 1, this.eye);
  }

  /** Ground that the track only rests in hides nothing, so a line that passes just above it is tried too. */
  hides(point: Vec3): boolean {
    const { eye, from, to, solid } = this;
    from.set(eye.x, eye.y + GRAZE, eye.z);
    to.set(point.x, point.y + GRAZE, point.z);
    return solid.stops(from, to) && solid.stops(eye, point);
  }
}
