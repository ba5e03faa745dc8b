import type { RouteId } from '../../layout/layout.ts';
import type { Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import type { Conditions, Simulation } from '../simulation.ts';
import { LineFollower } from './line-follower.ts';
import type { RacingLine } from './racing-line.ts';

/** Further than this from the line, on a route that it does not take, the craft has gone another way. */
const ASTRAY = 2.5;

/** Keeps a driver's place on a line, through edits, respawns and wrong turns. */
export class Pathfinder<Line extends RacingLine = RacingLine> {
  follower: LineFollower<Line>;
  /** The route that the line goes by now: `via`, unless the craft has been put on another. */
  private route: RouteId | undefined;
  /** What the line was taken for. */
  private revision = -1;
  private conditions: Conditions | null = null;
  private relocations = -1;
  private span: Span | null = null;

  constructor(
    private readonly sim: Simulation,
    private via: RouteId | undefined,
    private readonly lineBy: (track: Track, via?: RouteId) => Line,
  ) {
    this.route = via;
    this.follower = new LineFollower(lineBy(sim.track, via));
  }

  /** Call it before each decision. Says whether the line or the conditions are new, so that a plan is due. */
  keepUp(): boolean {
    const { sim, follower: before } = this;
    sim.followEdits();
    const { craft, floor } = sim.flight;
    const { span } = floor;
    if (this.revision !== sim.track.revision || this.conditions !== sim.conditions) this.goBy(this.route);
    if (span !== this.span && this.route !== this.via && this.isBackOnVia()) this.goBy(this.via);
    // An open lap that runs back into itself ends at its own merge, so a craft may touch that end on its way in.
    const followsOn = span === this.span?.next && !this.follower.atEnd;
    const turnedOff = span !== this.span && !followsOn && this.follower.line.takes(span);
    const moved = this.relocations !== sim.relocations;
    this.span = span;
    this.relocations = sim.relocations;
    if (moved || (turnedOff && !this.follower.isComingTo(span))) this.follower.seek(craft.position, span);
    const elsewhere = span.route !== this.follower.route && span.route !== this.route;
    if (elsewhere && (moved || Math.abs(this.follower.offset) > ASTRAY)) this.goBy(span.route);
    if (this.follower.line.count > 0) this.follower.follow(craft.position);
    return this.follower !== before;
  }

  /** Takes another route from now on. Call it while the craft is on floor that both ways share. */
  aimFor(via: RouteId | undefined): void {
    if (via === this.via) return;
    this.via = this.route = via;
    this.revision = -1;
  }

  /** For when `lineBy` would now give another line through the same points. */
  changeLine(): void {
    const { index } = this.follower;
    if (this.revision !== this.sim.track.revision) return;
    this.follower = new LineFollower(this.lineBy(this.sim.track, this.route));
    this.follower.index = index;
  }

  private isBackOnVia(): boolean {
    const { craft, floor } = this.sim.flight;
    const follower = new LineFollower(this.lineBy(this.sim.track, this.via));
    if (!follower.line.takes(floor.span)) return false;
    follower.seek(craft.position, floor.span);
    return follower.route === floor.span.route;
  }

  private goBy(route: RouteId | undefined): void {
    const { track, conditions, flight } = this.sim;
    this.route = route;
    this.revision = track.revision;
    this.conditions = conditions;
    this.follower = new LineFollower(this.lineBy(track, route));
    this.follower.seek(flight.craft.position, flight.floor.span);
  }
}
