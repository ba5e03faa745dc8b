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
