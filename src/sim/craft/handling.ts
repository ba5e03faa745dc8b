// Turns the game's ship stats into the numbers of our flight model. docs/physics.md has the equations.
import type { PlaySettings } from '../../layout/layout.ts';
import type { SpeedMode } from '../../layout/modes.ts';
import type { ShipStats } from '../../layout/ship.ts';
import { clamp, DEGREE } from '../../math/scalar.ts';

/** Multipliers of top speed. */
export const SPEED_MODE_MULTIPLIERS: Readonly<Record<SpeedMode, number>> = {
  Normal: 1,
  Drag: 1.25,
  Drift: 0.9,
  Precision: 0.8,
  'Small Vehicles': 0.65,
};
export const HYPERSPEED = 1.3;

const LINEAR_DRAG = 1.3;
const SQUARE_DRAG = 0.07;
/** At the stats' own rates the throttle would take up to four seconds to answer a key. */
const THROTTLE_HASTE = 3;
/** The craft's underside, below its centre. */
export const BELLY = 0.1;
/** With both airbrakes out, speed falls at this rate a second, in any zone. */
export const BRAKING = 1.5;

/** Rates are a second, and forces are accelerations: the craft's mass is 1. */
interface ModeHandling {
  /** Radians a second at full lock. */
  readonly steerSpeed: number;
  readonly steerGain: number;
  readonly steerFalloff: number;
  /** Radians a unit flown, with one airbrake out. */
  readonly airbrakeTurn: number;
  readonly airbrakeGain: number;
  readonly airbrakeFalloff: number;
  readonly airbrakeDrag: number;
  /** The rate at which sideways speed dies. It is divided by 1 + each slide in use. */
  readonly groundGrip: number;
  readonly airGrip: number;
  readonly steerSlide: number;
  readonly airbrakeSlide: number;
  readonly driftGain: number;
  readonly driftFalloff: number;
  readonly groundGravity: number;
  readonly airGravity: number;
  /** The height at which lift ends. Below it, lift is linear · depth + square · depth². */
  readonly hoverReach: number;
  readonly hoverLinear: number;
  readonly hoverSquare: number;
  readonly risingDamping: number;
  readonly sinkingDamping: number;
  /** The cosmetic lean at full lock, and with an airbrake, in radians. */
  readonly steerLean: number;
  readonly airbrakeLean: number;
  readonly leanRate: number;
}

export interface Handling extends ModeHandling {
  readonly engineForce: number;
  readonly engineResponse: number;
  readonly throttleGain: number;
  readonly throttleFalloff: number;
  /** On the level, outside zones. */
  readonly topSpeed: number;
  readonly gravityRamp: number;
  /** Where lift equals grounded gravity. */
  readonly restHeight: number;
  readonly pitchAngle: number;
  readonly pitchRate: number;
  readonly dive: number;
  readonly tiltLock: boolean;
  readonly hugsFloor: boolean;
  readonly meshFloor: boolean;
  /**
   * Whether pads are the game's 3D ones, and not its tiles.
   * @internal
   */
  readonly solidPads: boolean;
}

/** Drag over speed: the rate at which forward speed dies. */
export function dragRate(speed: number): number {
  return LINEAR_DRAG + SQUARE_DRAG * speed;
}

/** The x ≥ 0 for which linear · x + square · x² = total; `Infinity` if there is none. */
export function solveGrowth(linear: number, square: number, total: number): number {
  if (total <= 0) return 0;
  return (2 * total) / (linear + Math.sqrt(linear * linear + 4 * square * total));
}

/** The speed at which full thrust meets a zone's multiple of drag, were there no governor. */
export function topSpeedIn({ engineForce }: Handling, drag: number): number {
  return solveGrowth(drag * LINEAR_DRAG, drag * SQUARE_DRAG, engineForce);
}

const reachOf = (height: number) => clamp(height, 1.5 * BELLY, 10);

function classicHandling(stats: ShipStats): ModeHandling {
  return {
    steerSpeed: stats.SteerSpeed,
    steerGain: 8 * stats.SteerGain,
    steerFalloff: 14 * stats.SteerFalloff,
    airbrakeTurn: 0.003 * stats.AirbrakeTurn,
    airbrakeGain: 0.5 * stats.AirbrakeGain,
    airbrakeFalloff: 0.1 * stats.AirbrakeFalloff,
    airbrakeDrag: 0.25,
    groundGrip: 1 + stats.Grip,
    airGrip: 1 + stats.Grip,
    steerSlide: 0.1 * stats.SteerSlide,
    airbrakeSlide: 0.4 * stats.AirbrakeDriftPower,
    driftGain: stats.AirbrakeDriftGain,
    driftFalloff: stats.AirbrakeDriftFalloff,
    groundGravity: stats.GravityGroundedForce,
    airGravity: stats.GravityAirbourneForce,
    hoverReach: reachOf(stats.HoverHeight),
    hoverLinear: 0,
    hoverSquare: stats.HoverForce,
    risingDamping: 3 * stats.HoverDamp,
    sinkingDamping: 2 * stats.HoverDamp,
    steerLean: 0.6 * stats.TiltAngle * DEGREE,
    airbrakeLean: 0.15 * stats.TiltAngle * DEGREE,
    leanRate: 6,
  };
}

function modernHandling(stats: ShipStats): ModeHandling {
  const hoverReach = reachOf(stats.ModernHoverHeight);
  const hoverLinear = stats.ModernHoverForce / hoverReach;
  const criticalDamping = 2 * Math.sqrt(hoverLinear);
  const gripKept = stats.ModernUseAirbrakeGripRatio
    ? stats.ModernAirbrakeGripRatio
    : stats.ModernAirbrakeGrip / 8;
  return {
    steerSpeed: stats.ModernUseManualTurnStats ? stats.ModernTurnSpeed : 0.9 * stats.SteerSpeed,
    steerGain: 0.02 * stats.ModernTurnGain * stats.ModernTurnSpringGain,
    steerFalloff: 0.014 * stats.ModernTurnFalloff * stats.ModernTurnSpringFalloff,
    airbrakeTurn: 0.0035 * stats.ModernAirbrakeTurn,
    airbrakeGain: 0.016 * stats.ModernAirbrakeGain * stats.ModernAirbrakeSpringGain,
    airbrakeFalloff: 0.025 * stats.ModernAirbrakeFalloff * stats.ModernAirbrakeSpringFalloff,
    airbrakeDrag: 0.125 * stats.ModernAirbrakeDrag,
    groundGrip: 1 + 1.5 * stats.ModernGripAir * stats.ModernGripGroundedMult,
    airGrip: 1 + 1.5 * stats.ModernGripAir,
    steerSlide: 0,
    airbrakeSlide: 0.6 * (1 - Math.min(1, gripKept)) + 0.01 * stats.ModernAirbrakeSlide,
    driftGain: 6 * stats.ModernAirbrakeGripSpringGain,
    driftFalloff: 10 * stats.ModernAirbrakeGripSpringFalloff,
    groundGravity: stats.ModernGravityGround,
    airGravity: stats.ModernGravityAir,
    hoverReach,
    hoverLinear,
    hoverSquare: 0,
    risingDamping: criticalDamping * stats.ModernHoverDamp,
    sinkingDamping: criticalDamping * (stats.ModernHoverDamp + stats.ModernLandingDamp),
    steerLean: stats.ModernTiltTurnAngle * DEGREE,
    airbrakeLean: stats.ModernTiltAirbrakeAngle * DEGREE,
    leanRate: 1.5 * stats.ModernTiltSpeed,
  };
}

/** Only a stat's size counts: the game writes damping as negative, and no other sign has a meaning. */
function unsigned(stats: ShipStats): ShipStats {
  const entries = Object.entries(stats).map(([key, value]) => [
    key,
    typeof value === 'number' ? Math.abs(value) : value,
  ]);
  return Object.fromEntries(entries) as ShipStats;
}

export function handlingOf(play: PlaySettings): Handling {
  const { speedClass, physics } = play;
  const stats = unsigned(play.ship.stats);
  const mode = physics === '2280' ? modernHandling(stats) : classicHandling(stats);
  const multiplier = SPEED_MODE_MULTIPLIERS[play.speedMode] * (play.hyperspeed ? HYPERSPEED : 1);
  const topSpeed = multiplier * solveGrowth(LINEAR_DRAG, SQUARE_DRAG, stats[`EngineMaxSpeed${speedClass}`]);
  const sag = solveGrowth(mode.hoverLinear, mode.hoverSquare, mode.groundGravity);
  return {
    engineForce: topSpeed * dragRate(topSpeed),
    engineResponse: stats[`Acceleration${speedClass}`],
    throttleGain: THROTTLE_HASTE * stats[`PowerGain${speedClass}`],
    throttleFalloff: THROTTLE_HASTE * stats[`PowerFalloff${speedClass}`],
    topSpeed,
    gravityRamp: stats.GravityWeight,
    restHeight: Math.max(BELLY, mode.hoverReach - sag),
    pitchAngle: stats.PitchAngle * DEGREE,
    pitchRate: stats.PitchSpeed,
    dive: 0.5 * stats.DiveSpeed,
    tiltLock: physics === '2159',
    hugsFloor: physics === 'Floorhugger',
    meshFloor: play.meshFloor,
    solidPads: physics === '2280',
    ...mode,
  };
}
