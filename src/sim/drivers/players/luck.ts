// A player's errors of the moment, which drift as a person's do.
import { branchSeed, Chance } from '../../../math/chance.ts';
import { routeIndexOf } from '../../../track/checks/places.ts';
import type { Span } from '../../../track/span.ts';
import type { Simulation } from '../../simulation.ts';
import { GLANCE } from './glance.ts';

/** Seconds for which an error of the eye lasts, and one of the hand. */
const [MISJUDGEMENT, TREMOR] = [0.6, 0.17];

/** Each error has a standard deviation of 1, which a trait scales. */
export class Luck {
  place = 0;
  course = 0;
  speed = 0;
  bend = 0;
  timing = 0;
  tremor = 0;
  /** Multiplies every error to the side, so that a layout's mirror image is flown with the same luck. */
  hand = 1;
  private readonly chance = new Chance(0);
  private readonly visits = new Map<Span, number>();
  private span: Span | null = null;

  constructor(
    private readonly sim: Simulation,
    private readonly seed: number,
  ) {}

  /** Call it at each glance. */
  drift(hand: number): void {
    const { span } = this.sim.flight.floor;
    if (span !== this.span) this.enter(span);
    this.hand = hand;
    this.place = this.drifted(this.place, MISJUDGEMENT);
    this.course = this.drifted(this.course, MISJUDGEMENT);
    this.speed = this.drifted(this.speed, MISJUDGEMENT);
    this.bend = this.drifted(this.bend, MISJUDGEMENT);
    this.timing = this.drifted(this.timing, MISJUDGEMENT);
    this.tremor = this.drifted(this.tremor, TREMOR);
  }

  /** Each span has its own run of luck, so an edit of one leaves the errors that are made on the others alone. */
  private enter(span: Span): void {
    const visit = this.visits.get(span) ?? 0;
    this.visits.set(span, visit + 1);
    this.span = span;
    this.chance.seed = [routeIndexOf(this.sim.track, span), span.index, visit].reduce(branchSeed, this.seed);
  }

  private drifted(error: number, seconds: number): number {
    const kept = 1 - GLANCE / seconds;
    return kept * error + Math.sqrt(1 - kept * kept) * this.chance.deviate();
  }
}
