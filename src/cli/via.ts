// `simulate --via`: the detour that the autopilot is sent by, and whether it went.
import { counted, quote } from '../formats/io/text.ts';
import { InputError } from '../layout/input-error.ts';
import { detoursOf, whyUnflown } from '../playtest/detours.ts';
import { Checkpoints } from '../playtest/laps/checkpoints.ts';
import { namesOf } from '../playtest/wording.ts';
import { courseOf } from '../sim/course.ts';
import { bypassOf } from '../sim/drivers/path.ts';
import type { Simulation } from '../sim/simulation.ts';
import { numberAndName, shownName } from '../track/route-names.ts';
import type { Track } from '../track/track.ts';
import { type Branch, waysOf } from '../track/ways/ways.ts';

function choiceOn(track: Track): string {
  const detours = detoursOf(track).map(({ route }) => numberAndName(track.layout, route));
  return detours.length > 0 ? `--via takes ${detours.join(' or ')}` : 'the layout has no detours';
}

/** Digits are always a number. A name may be in any letter case. */
function indexOf(track: Track, wanted: string): number {
  if (/^[+-]?\d+$/.test(wanted)) return Number(wanted);
  const plain = (name = '') => name.normalize().trim().toLowerCase();
  const found = track.layout.routes.flatMap((route, index) =>
    shownName(route) && plain(route.name) === plain(wanted) ? index : [],
  );
  if (found.length === 1) return found[0];
  if (found.length === 0)
    throw new InputError(
      `no route is named ${quote(wanted)}. It must be a whole number or a route's name; ${choiceOn(track)}`,
    );
  throw new InputError(
    `routes ${namesOf(found.map(String))} share the name ${quote(wanted)}; give --via a number`,
  );
}

function branchAt(track: Track, index: number): Branch {
  const { layout } = track;
  const { routes } = layout;
  const detours = detoursOf(track).map(({ route }) => route);
  const route = `route ${numberAndName(layout, index)}`;
  if (!detours.includes(index)) {
    const fault = routes[index] ? 'is no detour' : `is not among its ${counted(routes.length, 'route')}`;
    throw new InputError(`${route} ${fault}; ${choiceOn(track)}`);
  }
  const branch = waysOf(track).branchBy(routes[index].id) as Branch;
  const failure = whyUnflown(track, branch);
  if (!failure) return branch;
  throw new InputError(`${route} ${failure.cause === 'dead-end' ? 'is a dead end' : 'leads the wrong way'}`);
}

export class Via {
  readonly index: number;
  /** As in "route 1 (Pit lane)". */
  readonly title: string;
  readonly branch: Branch;
  /** The laps on which the craft passed the middle of the detour. */
  lapsTaken = 0;
  private laps = 0;
  private checkpoints: Checkpoints;
  /** The grid may lie beyond the middle of a detour that spans the line, as a pit lane does. */
  private readonly spansLine: boolean;

  /** Throws an InputError unless the route of that number or name is a way round. */
  constructor(track: Track, wanted: string) {
    this.index = indexOf(track, wanted);
    this.title = `route ${numberAndName(track.layout, this.index)}`;
    this.branch = branchAt(track, this.index);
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
