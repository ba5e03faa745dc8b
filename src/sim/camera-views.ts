// Where a player's eye is. The camera in play and the sight lines both take their figures from here.
import { clamp } from '../math/scalar.ts';

export interface CameraView {
  /** From the craft to the eye. */
  readonly behind: number;
  readonly above: number;
  /** How far the line of sight falls for each unit ahead. */
  readonly droop: number;
  /** Rates a second at which the camera takes up the craft's heading and its roll. */
  readonly turnRate: number;
  readonly rollRate: number;
  /** The share of the craft's cosmetic lean that the picture takes. */
  readonly lean: number;
  /** Degrees, at rest. */
  readonly fieldOfView: number;
  /** Whether the eye is fixed to the body instead of trailing it. */
  readonly aboard: boolean;
}

export const CAMERA_VIEWS = {
  Chase: {
    behind: 2,
    above: 0.7,
    droop: 0.14,
    turnRate: 9,
    rollRate: 10,
    lean: 0.06,
    fieldOfView: 58,
    aboard: false,
  },
  Far: {
    behind: 3.6,
    above: 1.5,
    droop: 0.21,
    turnRate: 7,
    rollRate: 8,
    lean: 0,
    fieldOfView: 56,
    aboard: false,
  },
  Cockpit: {
    behind: 0.02,
    above: 0.2,
    droop: 0.03,
    turnRate: 24,
    rollRate: 14,
    lean: 0.3,
    fieldOfView: 66,
    aboard: true,
  },
} satisfies Record<string, CameraView>;

export type CameraName = keyof typeof CAMERA_VIEWS;
export const CAMERA_NAMES = Object.keys(CAMERA_VIEWS) as CameraName[];

/** The picture widens by this many degrees from rest to FAST, in units a second, and no further. */
const WIDENING = 22;
const FAST = 45;
/** The eye closes in as the picture widens, or the craft would shrink away. */
const CLOSING = 0.16;
/** In a loop or a dip the camera looks up at the floor this far ahead, by at most this slope. */
const LOOK_AHEAD = 4;
const MOST_LIFT = 0.22;
/** The least height of a trailing eye above the floor, as a share of its usual height above the craft. */
const HEADROOM = 0.7;

const paceOf = (speed: number) => Math.min(1, speed / FAST);

/** Degrees from the picture's top to its foot. */
export const fieldOfViewAt = (view: CameraView, speed: number): number =>
  view.fieldOfView + WIDENING * paceOf(speed);

export const behindAt = (view: CameraView, speed: number): number =>
  view.behind * (1 - CLOSING * paceOf(speed));

/** The slope by which the camera looks up over floor of this curvature, which is positive in a valley. */
export const liftOver = (curvature: number): number =>
  clamp(curvature * LOOK_AHEAD, -MOST_LIFT / 3, MOST_LIFT);

/** How far a trailing eye is raised from a place that is `height` above the floor. */
export const riseFrom = (view: CameraView, height: number): number =>
  clamp(HEADROOM * view.above - height, 0, view.behind);
