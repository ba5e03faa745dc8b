// `simulate --via`: the detour that the autopilot is sent by, and whether it went.
import { counted } from '../formats/io/text.ts';
import { InputError } from '../layout/input-error.ts';
import { detoursOf, whyUnflown } from '../playtest/detours.ts';
import { Checkpoints } from '../playtest/laps/checkpoints.ts';
import { courseOf } from '../sim/course.ts';
import { bypassOf } from '../sim/drivers/path.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { Track } from '../track/track.ts';
import { type Branch, waysOf } from '../track/ways/ways.ts';

function branchAt(track: Track, index: number): Branch {
  const { routes } = track.layout;
  const detours = detoursOf(track).map(({ route }) => route);
  if (!detours.includes(index)) {
    const fault =
      index < routes.length ? 'is no detour' : `is not among its ${counted(routes.length, 'route')}`;
    const choice = detours.length > 0 ? `--via takes ${detours.join(' or ')}` : 'the layout has no detours';
    throw new InputError(`route ${index} ${fault}; ${choice}`);
  }
  const branch = waysOf(track).branchBy(routes[index].id) as Branch;
  const failure = whyUnflown(track, branch);
  if (!failure) return branch;
  throw new InputError(
    `route ${index} ${failure.cause === 'dead-end' ? 'is a dead end' : 'leads the wrong way'}`,
  );
}

export class Via {
  readonly branch: Branch;
  /** The laps on which the craft passed the middle of the detour. */
  lapsTaken = 0;
  private laps = 0;
  private checkpoints: Checkpoints;
  /** The grid may lie beyond the middle of a detour that spans the line, as a pit lane does. */
  private readonly spansLine: boolean;

  /** Throws an InputError unless the route at `index` is a way round. */
  constructor(
    track: Track,
    readonly index: number,
  ) {
    this.branch = branchAt(track, index);
    this.checkpoints = new Checkpoints(this.branch);
    const [leaves, returns] = bypassOf(courseOf(track), this.branch) as readonly [number, number];
    this.spansLine = returns < leaves;
  }

  get missed(): boolean {
    return this.lapsTaken < this.laps - Number(this.spansLine);
  }

  observe(sim: Simulation): void {
    this.checkpoints.observe(sim);
    if (sim.lapTimes.length === this.laps) return;
    this.laps++;
    if (!this.checkpoints.missed) this.lapsTaken++;
    this.checkpoints = new Checkpoints(this.branch);
  }
}
