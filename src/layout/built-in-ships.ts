import { DEFAULT_SHIP, DEFAULT_SHIP_STATS, type Ship } from './ship.ts';

/** Light and sharp: it turns on the spot and hardly slides, but tops out early. */
const KESTREL: Ship = {
  name: 'Kestrel',
  stats: {
    ...DEFAULT_SHIP_STATS,
    EngineMaxSpeedToxic: 55,
    EngineMaxSpeedApex: 67.5,
    EngineMaxSpeedHalberd: 81,
    EngineMaxSpeedSpectre: 96,
    EngineMaxSpeedZen: 111,
    AccelerationToxic: 2.2,
    AccelerationApex: 2,
    AccelerationHalberd: 1.8,
    AccelerationSpectre: 1.6,
    AccelerationZen: 1.4,
    SteerSpeed: 2.2,
    SteerGain: 1.45,
    SteerFalloff: 1,
    SteerSlide: 0.5,
    TiltAngle: 62,
    Grip: 9,
    AirbrakeDriftPower: 0.6,
    ModernTurnSpeed: 1.88,
    ModernTiltTurnAngle: 38,
    ModernGripAir: 5,
    ModernAirbrakeGripRatio: 0.7,
  },
};

/** Heavy and fast: slow to wake, slow to turn, and flown on the airbrakes. */
const LEVIATHAN: Ship = {
  name: 'Leviathan',
  stats: {
    ...DEFAULT_SHIP_STATS,
    EngineMaxSpeedToxic: 72,
    EngineMaxSpeedApex: 87,
    EngineMaxSpeedHalberd: 104,
    EngineMaxSpeedSpectre: 122,
    EngineMaxSpeedZen: 140,
    AccelerationToxic: 0.95,
    AccelerationApex: 0.85,
    AccelerationHalberd: 0.75,
    AccelerationSpectre: 0.65,
    AccelerationZen: 0.55,
    SteerSpeed: 1.6,
    SteerGain: 0.95,
    SteerFalloff: 0.7,
    SteerSlide: 1.4,
    TiltAngle: 36,
    AirbrakeTurn: 12,
    GravityGroundedForce: 11,
    GravityWeight: 0.95,
    HoverForce: 520,
    Grip: 4.2,
    AirbrakeDriftPower: 1.1,
    ModernTurnSpeed: 1.45,
    ModernTiltTurnAngle: 22,
    ModernGripAir: 2.4,
    ModernAirbrakeTurn: 11,
    ModernAirbrakeGripRatio: 0.45,
  },
};

/** Our own craft, the all-rounder first. */
export const SHIPS: readonly Ship[] = [DEFAULT_SHIP, KESTREL, LEVIATHAN];
