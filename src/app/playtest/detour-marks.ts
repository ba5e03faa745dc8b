import { vec3d } from 'wgpu-matrix';
import type { DetourReport, LapReport, Laps, Mark } from '../../playtest/reports.ts';

/** Units. A craft that has come by another route hits the same wall at about the same place. */
const SAME_PLACE = 3;

/** A detour's laps, with only the marks that the class does not also make by the usual way. */
export function ownMarks({ classes: usual }: Laps, { classes }: DetourReport): LapReport[] {
  return classes.map((lap, i) => {
    const isOwn = ({ kind, position }: Mark) =>
      !usual[i].marks.some((mark) => mark.kind === kind && vec3d.dist(mark.position, position) < SAME_PLACE);
    return { ...lap, marks: lap.marks.filter(isOwn) };
  });
}
