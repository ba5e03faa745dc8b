// Distances along a span are estimated from its start, so on a long or sharp one the rings lie a little to one side
// of where they would if it were travelled the other way.
import { vec3d } from 'wgpu-matrix';
import { parameterAt, writeForward, writePosition } from './centre-line.ts';
import { PLAN } from './plan.ts';

/** Units. What the samples miss then stays within the 0.001 to which two meshes are the same. */
const UNSEEN = 6e-4;
const SAMPLES = 13;

const backwards = new Float64Array(PLAN.SIZE);
const [here, there] = [vec3d.create(), vec3d.create()];

function writeBackwards(plan: Float64Array, at: number): void {
  for (let i = 0; i < 3; i++) {
    backwards[PLAN.START + i] = plan[at + PLAN.END + i];
    backwards[PLAN.END + i] = plan[at + PLAN.START + i];
    backwards[PLAN.START_HANDLE + i] = -plan[at + PLAN.END_HANDLE + i];
    backwards[PLAN.END_HANDLE + i] = -plan[at + PLAN.START_HANDLE + i];
    backwards[PLAN.LENGTHS + i] = plan[at + PLAN.LENGTHS + 3] - plan[at + PLAN.LENGTHS + 2 - i];
  }
  backwards[PLAN.LENGTHS + 3] = plan[at + PLAN.LENGTHS + 3];
  backwards[PLAN.REFINEMENTS] = plan[at + PLAN.REFINEMENTS];
}

/** Whether reversing the span would move a point that is `reach` from its centre line. */
export function slidesWhenReversed(plan: Float64Array, at: number, reach: number): boolean {
  writeBackwards(plan, at);
  const apart = (write: typeof writePosition, t: number, other: number) => {
    write(plan, at, t, here, 0);
    write(plan, at, other, there, 0);
    return vec3d.dist(here, there);
  };
  for (let sample = 0; sample < SAMPLES; sample++) {
    const fraction = (sample + 0.5) / SAMPLES;
    const [t, other] = [parameterAt(plan, at, fraction), 1 - parameterAt(backwards, 0, 1 - fraction)];
    if (apart(writePosition, t, other) + reach * apart(writeForward, t, other) > UNSEEN) return true;
  }
  return false;
}
