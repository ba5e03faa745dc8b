import { Vec3 } from 'cannon-es';
import { cos, sin } from '../../../math/repeatable.ts';
import { DEGREE } from '../../../math/scalar.ts';
import { behindAt, CAMERA_VIEWS, fieldOfViewAt, liftOver, riseFrom } from '../../camera-views.ts';
import { Floor } from '../../collision/floor.ts';
import { addScaled, distanceAlong, flatten, readVector } from '../../vectors.ts';
import type { RacingLine } from '../racing-line.ts';

const VIEW = CAMERA_VIEWS.Chase;
/** Sight is the same for every craft: that of the default ship at about Halberd's top speed, on a wide screen. */
const SPEED = 27;
const HOVER = 0.3;
const ASPECT = 16 / 9;
const HALF_ANGLE = (fieldOfViewAt(VIEW, SPEED) * DEGREE) / 2;
/** Of the picture, a unit from the eye. */
const HALF_HEIGHT = sin(HALF_ANGLE) / cos(HALF_ANGLE);

/** Above level floor. */
export const EYE_HEIGHT = HOVER + VIEW.above;
export const EYE_BEHIND = behindAt(VIEW, SPEED);

/** The chase camera, settled behind a craft at a point of a line. */
export class Eye {
  readonly position = new Vec3();
  readonly craft = new Vec3();
  private readonly forward = new Vec3();
  private readonly right = new Vec3();
  private readonly up = new Vec3();
  private readonly floor: Floor;

  constructor(private readonly line: RacingLine) {
    this.floor = new Floor(line.spans[0]);
  }

  moveTo(point: number): void {
    const { line, position, forward, right, up, floor } = this;
    const { span, section } = line.placeOf(point);
    readVector(line.points, 3 * point, position);
    readVector(line.forwards, 3 * point, forward);
    forward.cross(readVector(line.rights, 3 * point, right), up);
    floor.moveTo(span, section);
    floor.measure(position);
    const slope = liftOver(floor.curvature) - VIEW.droop;
    // The line is level with the floor's middle, and a dished floor rises from there.
    position.addScaledVector(HOVER - floor.height, up, this.craft);
    addScaled(position, up, EYE_HEIGHT - floor.height);
    addScaled(position, forward, -EYE_BEHIND);
    floor.follow(position);
    const rise = riseFrom(VIEW, floor.height);
    addScaled(position, floor.normal, rise);
    addScaled(forward, up, slope - rise / VIEW.behind);
    forward.normalize();
    flatten(up, forward);
    up.normalize();
  }

  /** Whether a point is within the picture. */
  frames(point: Vec3): boolean {
    const { position } = this;
    const reach = HALF_HEIGHT * distanceAlong(point, position, this.forward);
    return (
      Math.abs(distanceAlong(point, position, this.up)) <= reach &&
      Math.abs(distanceAlong(point, position, this.right)) <= ASPECT * reach
    );
  }
}
