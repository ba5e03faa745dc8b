import { Vec3 } from 'cannon-es';
import { clamp, DEGREE, lerp } from '../math/scalar.ts';
import type { Triple } from '../math/vector.ts';
import {
  behindAt,
  CAMERA_VIEWS,
  type CameraView,
  fieldOfViewAt,
  liftOver,
  riseFrom,
} from '../sim/camera-views.ts';
import { Floor } from '../sim/collision/floor.ts';
import { createPose } from '../sim/craft/pose.ts';
import { EVENT } from '../sim/events.ts';
import type { Simulation } from '../sim/simulation.ts';
import { TICK } from '../sim/tick.ts';
import { addScaled, flatten, normalize, normalizeOr, readVector, writeVector } from '../sim/vectors.ts';

const SPEED_RATE = 2.5;
/** Units that the eye drops back for each unit a second of speed just gained, and the most that it moves. */
const SURGE = 0.03;
const MOST_SURGE = 0.3;
const LIFT_RATE = 7;
/** In the air, the share of the flight's direction in the camera's, which brings the landing into view. */
const FALL_SHARE = 0.4;
/** The tail is this far behind the craft's middle, and never further than this share of the way to the picture's foot. */
const TAIL = 0.5;
const LOWEST_TAIL = 0.74;

/** Where the camera is, relative to the craft, and how it looks. */
class Shot {
  readonly offset = new Vec3();
  readonly forward = new Vec3();
  readonly up = new Vec3();
  fieldOfView = 0;

  copy(other: Shot): void {
    this.offset.copy(other.offset);
    this.forward.copy(other.forward);
    this.up.copy(other.up);
    this.fieldOfView = other.fieldOfView;
  }
}

/** Turns a direction as the last teleporter turned the craft. */
function carry({ portal }: Simulation, direction: Vec3): void {
  const carried = direction.toArray();
  portal.carryDirection(carried);
  readVector(carried, 0, direction);
}

/**
 * Follows the craft a tick at a time and is drawn between ticks as the craft is, so it moves the same at any
 * refresh rate. It eases the craft's own frame and never consults the horizon, so a loop holds no flip.
 */
export class ChaseCamera {
  readonly camera = {
    position: [0, 0, 0] as Triple,
    forward: [0, 0, 1] as Triple,
    up: [0, 1, 0] as Triple,
    fieldOfView: 60,
    orthographicHeight: null,
  };
  view: CameraView = CAMERA_VIEWS.Chase;
  private readonly heading = new Vec3(0, 0, 1);
  private readonly up = new Vec3(0, 1, 0);
  private readonly previous = new Shot();
  private readonly shot = new Shot();
  private speed = 0;
  private fall = 0;
  private bend = 0;
  private lift = 0;
  private floor: Floor | null = null;
  private readonly pose = createPose();
  private readonly aim = new Vec3();
  private readonly scratch = new Vec3();

  /** Takes its place behind the craft at once. */
  cut(sim: Simulation): void {
    this.ease(sim, Infinity);
    this.previous.copy(this.shot);
  }

  /** Call it after every tick. */
  follow(sim: Simulation): void {
    const { shot } = this;
    if (sim.events & EVENT.RESPAWN) {
      this.cut(sim);
      return;
    }
    if (sim.events & EVENT.TELEPORT) {
      for (const direction of [this.heading, this.up, shot.offset, shot.forward, shot.up])
        carry(sim, direction);
    }
    this.previous.copy(shot);
    this.ease(sim, TICK);
  }

  /** Sets `camera` for a craft that is drawn at `position`, `fraction` of the way through the last tick. */
  frame(position: Triple, fraction: number, lookBack: boolean): void {
    const { camera, previous, shot, aim, scratch } = this;
    previous.offset.lerp(shot.offset, fraction, scratch);
    previous.forward.lerp(shot.forward, fraction, aim);
    if (lookBack) {
      addScaled(scratch, this.heading, -2 * scratch.dot(this.heading));
      addScaled(aim, this.heading, -2 * aim.dot(this.heading));
    }
    writeVector(aim, camera.forward);
    scratch.vadd(readVector(position, 0, aim), scratch);
    writeVector(scratch, camera.position);
    previous.up.lerp(shot.up, fraction, scratch);
    writeVector(scratch, camera.up);
    camera.fieldOfView = lerp(previous.fieldOfView, shot.fieldOfView, fraction);
  }

  private ease(sim: Simulation, seconds: number): void {
    const { heading, up, view, pose, aim } = this;
    const { craft, speed } = sim;
    sim.pose(1, pose);
    aim.copy(craft.nose);
    this.fall = lerp(
      this.fall,
      sim.airborne && !view.aboard ? FALL_SHARE : 0,
      Math.min(1, LIFT_RATE * seconds),
    );
    addScaled(aim, craft.velocity, this.fall / (speed + 1));
    normalize(aim);
    heading.lerp(aim, Math.min(1, view.turnRate * seconds), heading);
    normalizeOr(heading, aim);
    // The body's up is held level by tilt lock, and so the camera's is too.
    readVector(pose.up, 0, aim);
    flatten(aim, heading);
    up.lerp(aim, Math.min(1, view.rollRate * seconds), up);
    flatten(up, heading);
    normalizeOr(up, craft.up);
    const bend = sim.airborne ? 0 : liftOver(sim.flight.floor.curvature);
    // Curvature jumps at nodes. Eased only once, it would start the camera moving with a jolt.
    this.bend = lerp(this.bend, bend, Math.min(1, LIFT_RATE * seconds));
    this.lift = lerp(this.lift, this.bend, Math.min(1, LIFT_RATE * seconds));
    this.speed = lerp(this.speed, speed, Math.min(1, SPEED_RATE * seconds));
    this.compose(sim);
  }

  private compose(sim: Simulation): void {
    const { heading, up, view, shot, pose, scratch } = this;
    shot.fieldOfView = fieldOfViewAt(view, this.speed);
    shot.forward.copy(heading);
    addScaled(shot.forward, up, this.lift - view.droop);
    up.cross(heading, scratch);
    shot.up.copy(up);
    addScaled(shot.up, scratch, -view.lean * pose.lean);
    if (view.aboard) {
      readVector(pose.up, 0, shot.offset).scale(view.above * Math.cos(pose.lean), shot.offset);
      addScaled(shot.offset, readVector(pose.right, 0, scratch), -view.above * Math.sin(pose.lean));
      addScaled(shot.offset, readVector(pose.forward, 0, scratch), -view.behind);
      return;
    }
    const surge = clamp(SURGE * (sim.speed - this.speed), -MOST_SURGE, MOST_SURGE);
    up.scale(view.above, shot.offset);
    addScaled(shot.offset, heading, -behindAt(view, this.speed) - surge);
    this.keepAboveFloor(sim);
    this.keepTailInSight();
  }

  /** Looking up into a loop stops short of losing the craft. */
  private keepTailInSight(): void {
    const { heading, up, shot, scratch: toTail } = this;
    readVector(this.pose.forward, 0, toTail).scale(-TAIL, toTail);
    toTail.vsub(shot.offset, toTail);
    const room = Math.atan(LOWEST_TAIL * Math.tan((shot.fieldOfView * DEGREE) / 2));
    const mostSlope = Math.tan(Math.atan2(toTail.dot(up), toTail.dot(heading)) + room);
    addScaled(shot.forward, up, Math.min(0, mostSlope - shot.forward.dot(up)));
  }

  /** In a tight loop the floor behind the craft rises to where the eye would be. */
  private keepAboveFloor({ flight, craft }: Simulation): void {
    const { offset, forward } = this.shot;
    if (flight.floor.height < 0) return;
    this.floor ??= new Floor(flight.floor.span);
    this.floor.moveTo(flight.floor.span, flight.floor.section);
    craft.position.vadd(offset, this.scratch);
    this.floor.follow(this.scratch);
    const rise = riseFrom(this.view, this.floor.height);
    addScaled(offset, this.floor.normal, rise);
    // Or the craft would sink out of the picture.
    addScaled(forward, this.up, -rise / this.view.behind);
  }
}
