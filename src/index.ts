// The library: read, edit and write layouts, build their track, fly it and playtest it. docs/library.md has examples.
export type { BrokenJoin } from './edits/welds/broken.ts';
export type { Companion, ReadOptions, ReadResult, WriteOptions, WriteResult } from './formats/format.ts';
export { readShip, writeShip } from './formats/game-xml/ship-xml.ts';
export { readZones } from './formats/game-xml/zone-xml.ts';
export type { HandOff } from './formats/hand-off/list.ts';
export {
  type LinkOptions,
  readLink,
  type SharedLayout,
  type WrittenLink,
  writeLink,
} from './formats/link/link.ts';
export { readGhost, writeGhost } from './formats/recordings/ghost-file.ts';
export { readLayout, writeLayout } from './formats/registry.ts';
export { SHIPS } from './layout/built-in-ships.ts';
export { checkLimits } from './layout/check-limits.ts';
export { createJumpZone, createLayout, createNode, createRoute, createZone } from './layout/create.ts';
export { InputError } from './layout/input-error.ts';
export type { JumpZone } from './layout/jump-zone.ts';
export type { Layout, NodeId, PlaySettings, Route, RouteId, Shape, TrackNode } from './layout/layout.ts';
export { LIMITS } from './layout/limits.ts';
export type { SpeedClass } from './layout/modes.ts';
export { PHYSICS_MODES, SPEED_CLASSES } from './layout/modes.ts';
export type { Pad } from './layout/pad.ts';
export type { Ship } from './layout/ship.ts';
export type { Zone, ZoneId } from './layout/zone.ts';
export * from './library/blockout.ts';
export * from './library/crowd.ts';
export * from './library/mesh.ts';
export * from './library/node-edits.ts';
export * from './library/pad-edits.ts';
export * from './library/playtest.ts';
export * from './library/race.ts';
export * from './library/route-edits.ts';
export { brokenJoins, keepJoins } from './library/welds.ts';
export * from './library/zone-edits.ts';
export type { CrowdOrder } from './playtest/crowd/reports.ts';
export type {
  CornerSummary,
  CrowdSummary,
  DetourSummary,
  NumberedCorner,
  SkillSummary,
} from './playtest/crowd/summary.ts';
export type { Fit } from './playtest/fit/fit-jump.ts';
export type { JumpZoneFit } from './playtest/fit/fit-jump-zone.ts';
export type { Jump } from './playtest/jumps/jumps.ts';
export type { LapReport } from './playtest/reports.ts';
export type { JumpZoneSweep, Sweep, SweepPoint, SweptReading } from './playtest/sweep.ts';
export type { Verdict } from './playtest/verdict/verdict.ts';
export { type Controls, createControls } from './sim/controls.ts';
export { Autopilot } from './sim/drivers/autopilot.ts';
export { SKILLS, type Skill } from './sim/drivers/players/skills.ts';
export type { FieldSkill } from './sim/field/entrants.ts';
export type { Placing } from './sim/field/field.ts';
export type { Hotspot } from './sim/field/hotspots.ts';
export type { RaceReplay } from './sim/field/race-replay.ts';
export type { Standings } from './sim/field/standings.ts';
export { type RaceOptions, type RaceResult, runRace } from './sim/race/race.ts';
export type { Ghost } from './sim/replay/ghost.ts';
export { type Conditions, Simulation } from './sim/simulation.ts';
export { TICK_RATE } from './sim/tick.ts';
export type { Problem } from './track/checks/problem.ts';
export { type Grid, gridOf, type Slot } from './track/fittings/grid.ts';
export { placeOnLap } from './track/lap.ts';
export { RING } from './track/rings/ring-layout.ts';
export { ringValue } from './track/rings/rings.ts';
export type { Place, Span } from './track/span.ts';
export { Track } from './track/track.ts';
