// A crowd's figures, from its drivers'. They are taken in order of number, so no order of arrival changes a bit.
import { meanOf, quantile } from '../../math/statistics.ts';
import type { Skill } from '../../sim/drivers/players/skills.ts';
import type { Corner, CornerGround } from '../corners/corner.ts';
import { reasonFor } from '../corners/reason.ts';
import type { CornerPass } from './corner-pass.ts';
import { readingOf } from './difficulty.ts';
import type { DriverFlight, DriverLaps } from './flight.ts';
import type { Venue } from './jobs.ts';
import type { FullOrder } from './order.ts';
import type { CornerReport, CornerSkill, CrowdReading, CrowdReport, SkillReport } from './reports.ts';

/** For each of an order's skills, its drivers by number. */
export type BySkill<Flown> = readonly (readonly Flown[])[];

/** Whose speeds a corner gives: the first of these that got there. */
const TYPICAL: readonly Skill[] = ['regular', 'expert', 'novice'];

const ascending = (a: number, b: number) => a - b;

function skillReportOf(skill: Skill, drivers: readonly DriverLaps[]): SkillReport {
  const laps = drivers.reduce((sum, driver) => sum + driver.laps, 0);
  const lapTimes = drivers.flatMap((driver) => driver.lapTimes).sort(ascending);
  const [p10, median, p90] = [0.1, 0.5, 0.9].map((fraction) => quantile(lapTimes, fraction));
  return {
    skill,
    laps,
    finished: lapTimes.length / laps,
    lapTime: lapTimes.length > 0 ? { p10, median, p90 } : null,
    lapTimes,
    wallHits: meanOf(drivers, (driver) => driver.wallHits),
    respawns: meanOf(drivers, (driver) => driver.respawns),
    gaveUp: meanOf(drivers, (driver) => Number(driver.gaveUp)),
  };
}

export function crowdReadingOf(order: FullOrder, flown: BySkill<DriverLaps>): CrowdReading {
  const everyone = flown.flat();
  const troubles = flown.map((drivers) => drivers.map((driver) => driver.trouble));
  const { mean, uncertainty } = readingOf(troubles);
  return {
    speedClass: order.speedClass,
    seed: order.seed,
    drivers: everyone.length,
    driversOrdered: order.drivers * order.skills.length,
    difficulty: mean,
    uncertainty,
    troubles,
    skills: order.skills.map((skill, i) => skillReportOf(skill, flown[i])),
    time: everyone.reduce((sum, driver) => sum + driver.time, 0),
  };
}

function cornerSkillOf(skill: Skill, passes: readonly CornerPass[]): CornerSkill {
  return {
    skill,
    reached: meanOf(passes, (pass) => Number(pass.reached)),
    wallHits: meanOf(passes, (pass) => pass.wallHits),
    respawns: meanOf(passes, (pass) => pass.respawns),
    timeLost: meanOf(passes, (pass) => pass.timeLost),
    byDriver: {
      wallHits: passes.map((pass) => pass.wallHits),
      timeLost: passes.map((pass) => pass.timeLost),
    },
  };
}

function cornerReportOf(
  corner: Corner,
  ground: CornerGround,
  ordered: readonly Skill[],
  passes: BySkill<CornerPass>,
): CornerReport {
  const skills = ordered.map((skill, i) => cornerSkillOf(skill, passes[i]));
  const candidates = TYPICAL.map((skill) => passes[ordered.indexOf(skill)] ?? []);
  const typical = candidates.find((drivers) => drivers.some((pass) => pass.leastSpeed !== null)) ?? [];
  const median = (figure: Exclude<keyof CornerPass, 'reached'>) => {
    const values = typical.flatMap((pass) => pass[figure] ?? []).sort(ascending);
    return values.length > 0 ? quantile(values, 0.5) : null;
  };
  const figures = {
    entrySpeed: median('entrySpeed'),
    leastSpeed: median('leastSpeed'),
    sightSeconds: median('sightSeconds'),
    wallHits: meanOf(skills, (skill) => skill.wallHits),
  };
  const facts = {
    ...figures,
    respawns: meanOf(skills, (skill) => skill.respawns),
    lostAtJumps: meanOf(passes.flat(), (pass) => pass.lostAtJumps),
    timeLost: median('timeLost') ?? 0,
    warningSeconds: median('warningSeconds'),
    secondsSinceLanding: median('secondsSinceLanding'),
  };
  const reason = reasonFor(corner, facts, ground);
  return { ...corner, ...figures, braking: median('braking'), skills, reason };
}

export function cornerFiguresOf(
  { skills }: FullOrder,
  { corners, grounds }: Venue,
  flown: BySkill<DriverFlight>,
): Pick<CrowdReport, 'corners' | 'elsewhere'> {
  const passesAt = (index: number) => flown.map((drivers) => drivers.map((driver) => driver.corners[index]));
  return {
    corners: corners.map((corner, index) => cornerReportOf(corner, grounds[index], skills, passesAt(index))),
    elsewhere: skills.map((skill, i) => ({
      skill,
      wallHits: meanOf(flown[i], (driver) => driver.elsewhere.wallHits),
      respawns: meanOf(flown[i], (driver) => driver.elsewhere.respawns),
    })),
  };
}
