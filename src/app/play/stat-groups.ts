// The ship stats that our flight model reads, arranged as a designer would look for them.
import type { SpeedClass } from '../../layout/modes.ts';
import type { ShipStats } from '../../layout/ship.ts';

export type Stat = Exclude<keyof ShipStats, 'CannonType'>;

export interface StatGroup {
  readonly title: string;
  /** Whether it is for 2280 or for the other modes, if it is not for all. */
  readonly modern?: boolean;
  /** By label. */
  readonly stats: Readonly<Record<string, Stat>>;
}

export const engineStats = (speedClass: SpeedClass): StatGroup['stats'] => ({
  Force: `EngineMaxSpeed${speedClass}`,
  Acceleration: `Acceleration${speedClass}`,
  'Power gain': `PowerGain${speedClass}`,
  'Power falloff': `PowerFalloff${speedClass}`,
});

export const STAT_GROUPS: readonly StatGroup[] = [
  {
    title: 'Steering',
    modern: false,
    stats: {
      Speed: 'SteerSpeed',
      Gain: 'SteerGain',
      Falloff: 'SteerFalloff',
      Slide: 'SteerSlide',
      Grip: 'Grip',
      Lean: 'TiltAngle',
    },
  },
  {
    title: 'Airbrakes',
    modern: false,
    stats: {
      Turn: 'AirbrakeTurn',
      Gain: 'AirbrakeGain',
      Falloff: 'AirbrakeFalloff',
      Drift: 'AirbrakeDriftPower',
      'Drift gain': 'AirbrakeDriftGain',
      'Drift falloff': 'AirbrakeDriftFalloff',
    },
  },
  {
    title: 'Hover',
    modern: false,
    stats: {
      Height: 'HoverHeight',
      Force: 'HoverForce',
      Damping: 'HoverDamp',
      'Ground gravity': 'GravityGroundedForce',
      'Air gravity': 'GravityAirbourneForce',
    },
  },
  {
    title: 'Steering',
    modern: true,
    stats: {
      'Own turn speed': 'ModernUseManualTurnStats',
      Speed: 'ModernTurnSpeed',
      Gain: 'ModernTurnGain',
      Falloff: 'ModernTurnFalloff',
      'Spring gain': 'ModernTurnSpringGain',
      'Spring falloff': 'ModernTurnSpringFalloff',
      Grip: 'ModernGripAir',
      'Ground grip ×': 'ModernGripGroundedMult',
      Lean: 'ModernTiltTurnAngle',
      'Lean speed': 'ModernTiltSpeed',
    },
  },
  {
    title: 'Airbrakes',
    modern: true,
    stats: {
      Turn: 'ModernAirbrakeTurn',
      Gain: 'ModernAirbrakeGain',
      Falloff: 'ModernAirbrakeFalloff',
      'Spring gain': 'ModernAirbrakeSpringGain',
      'Spring falloff': 'ModernAirbrakeSpringFalloff',
      Drag: 'ModernAirbrakeDrag',
      Slide: 'ModernAirbrakeSlide',
      'Use grip ratio': 'ModernUseAirbrakeGripRatio',
      'Grip ratio': 'ModernAirbrakeGripRatio',
      Grip: 'ModernAirbrakeGrip',
      'Grip gain': 'ModernAirbrakeGripSpringGain',
      'Grip falloff': 'ModernAirbrakeGripSpringFalloff',
      Lean: 'ModernTiltAirbrakeAngle',
    },
  },
  {
    title: 'Hover',
    modern: true,
    stats: {
      Height: 'ModernHoverHeight',
      Force: 'ModernHoverForce',
      Damping: 'ModernHoverDamp',
      'Landing damping': 'ModernLandingDamp',
      'Ground gravity': 'ModernGravityGround',
      'Air gravity': 'ModernGravityAir',
    },
  },
  {
    title: 'In the air',
    stats: {
      'Gravity ramp': 'GravityWeight',
      'Pitch angle': 'PitchAngle',
      'Pitch speed': 'PitchSpeed',
      Dive: 'DiveSpeed',
    },
  },
];
