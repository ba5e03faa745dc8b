// What version 1 of the files knew, in the order in which it hashed it. Users' replays and ghosts hold those
// hashes, so nothing here may ever change. A key or field that is not listed is a later one: it is optional,
// and is hashed by name, and only where it differs from its default.

/** The keys of each part of a layout. Those that change a run are hashed in this order. */
export const VERSION_1_KEYS = {
  layout: [
    'routes',
    'start',
    'zones',
    'sectionLength',
    'junctionThreshold',
    'rules',
    'name',
    'play',
    'reference',
    'supports',
  ],
  route: [
    'closed',
    'colours',
    'entranceSmoothing',
    'exitSmoothing',
    'link',
    'network',
    'nodes',
    'snapEntrance',
    'snapExit',
  ],
  node: [
    'allowOob',
    'interpolation',
    'jump',
    'leftWall',
    'maglock',
    'noTiltLock',
    'position',
    'rightWall',
    'shape',
    'sideConnect',
    'tangentDistance',
    'tangentPitch',
    'tangentYaw',
    'teleporter',
    'tilt',
  ],
  shape: ['leftFloor', 'leftWall', 'rightFloor', 'rightWall'],
  zone: [
    'alignment',
    'drag',
    'gravity',
    'grip',
    'muted',
    'name',
    'position',
    'rotation',
    'scale',
    'spring',
    'springAlignment',
    'springDamping',
    'springForce',
    'springMaxThreshold',
    'springMinThreshold',
    'springSpeed',
    'zeroG',
    'zeroGAlignment',
    'zeroGPitchForce',
    'zeroGPitchRotation',
    'zeroGPitchSpeed',
  ],
  ruleFile: ['name', 'text'],
  colours: ['floor', 'supports', 'walls'],
  reference: ['data', 'locked', 'opacity', 'path', 'position', 'width'],
  ctlSource: ['base64', 'reading'],
  ctlReading: ['wallsFromNode', 'worldTangents'],
  play: ['hyperspeed', 'meshFloor', 'physics', 'ship', 'speedClass', 'speedMode'],
  ship: ['name', 'stats'],
  stats: `
    AccelerationApex AccelerationHalberd AccelerationSpectre AccelerationToxic AccelerationZen
    AirbrakeDriftFalloff AirbrakeDriftGain AirbrakeDriftPower AirbrakeFalloff AirbrakeGain AirbrakeTurn
    BounceFloor BounceLanding BounceSpeed CannonType CharacterEngineSpeed CharacterPitchSpeed
    CharacterSteerSpeed CharacterVelocitySpeed ChaseCameraFallSensitivity ChaseCameraHeightSensitivity
    ChaseCameraInputSensitivity ChaseCameraLookatMultiplier ChaseCameraPitchSensitivity
    ChaseCameraRotationSensitivity DiveSpeed EngineMaxSpeedApex EngineMaxSpeedHalberd
    EngineMaxSpeedSpectre EngineMaxSpeedToxic EngineMaxSpeedZen GravityAirbourneForce
    GravityGroundedForce GravityWeight Grip HoverDamp HoverForce HoverHeight HoverRotAmount
    HoverRotSpeed HoverRotThreshold IdleSway ModernAirbrakeDrag ModernAirbrakeFalloff ModernAirbrakeGain
    ModernAirbrakeGrip ModernAirbrakeGripRatio ModernAirbrakeGripSpringFalloff
    ModernAirbrakeGripSpringGain ModernAirbrakeSlide ModernAirbrakeSpringFalloff
    ModernAirbrakeSpringGain ModernAirbrakeTurn ModernCameraCloseSpringHorz ModernCameraCloseSpringVert
    ModernCameraFarSpringHorz ModernCameraFarSpringVert ModernCameraHeadTilt ModernCameraLookatY
    ModernCameraLookatZ ModernCameraOffsetY ModernCameraOffsetZ ModernFloorColliderHeight
    ModernGravityAir ModernGravityGround ModernGripAir ModernGripGroundedMult ModernHoverDamp
    ModernHoverForce ModernHoverHeight ModernLandingDamp ModernPitchDamping ModernPitchHeightAdjust
    ModernTiltAirbrakeAngle ModernTiltSpeed ModernTiltTurnAngle ModernTurnFalloff ModernTurnGain
    ModernTurnSpeed ModernTurnSpringFalloff ModernTurnSpringGain ModernUseAirbrakeGripRatio
    ModernUseManualTurnStats PitchAngle PitchSpeed PowerFalloffApex PowerFalloffHalberd
    PowerFalloffSpectre PowerFalloffToxic PowerFalloffZen PowerGainApex PowerGainHalberd
    PowerGainSpectre PowerGainToxic PowerGainZen ReboundHeightOffset ReboundMultiplier ReboundPitchMod
    RotationSpeed ShieldEffectiveness SideshiftStrength SteerFalloff SteerGain SteerSlide SteerSpeed
    TiltAngle WeaponEffectiveness
  `
    .trim()
    .split(/\s+/),
} as const;

/** The fields of a run's state, in the order of a snapshot's `values`. */
export const VERSION_1_STATE = {
  craft: [
    'position',
    'nose',
    'up',
    'pitch',
    'tiltLock',
    'lean',
    'velocity',
    'cameFrom',
    'throttle',
    'steer',
    'leftBrake',
    'rightBrake',
    'braking',
    'thrust',
    'drift',
    'weight',
    'maglock',
    'pitchForce',
    'sidePull',
    'stance',
    'airborne',
    'roaming',
    'overhang',
    'clearTime',
    'adriftTime',
  ],
  tally: ['ticks', 'topSpeed', 'wallHits', 'respawns', 'teleports', 'airTime'],
  standing: ['distance', 'lapLength', 'lines', 'lapStart', 'onCourse', 'allowance'],
} as const;
