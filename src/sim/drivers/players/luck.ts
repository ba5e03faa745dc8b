// A player's errors of the moment, which drift as a person's do.
import { branchSeed, Chance } from '../../../math/chance.ts';
import { routeIndexOf } from '../../../track/checks/places.ts';
import type { Span } from '../../../track/span.ts';
import type { Simulation } from '../../simulation.ts';
import { GLANCE } from './glance.ts';

/** Seconds for which an error of the eye lasts, and one of the hand. */
const [MISJUDGEMENT, TREMOR] = [0.6, 0.17];

function drifted(error: number, seconds: number, deviate: number): number {
  const kept = 1 - GLANCE / seconds;
  return kept * error + Math.sqrt(1 - kept * kept) * deviate;
}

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
  /** One for each error. */
  private readonly deviates = new Float64Array(6);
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
    const { deviates } = this;
    for (let i = 0; i < deviates.length; i++) deviates[i] = this.chance.deviate();
    this.place = drifted(this.place, MISJUDGEMENT, deviates[0]);
    this.course = drifted(this.course, MISJUDGEMENT, deviates[1]);
    this.speed = drifted(this.speed, MISJUDGEMENT, deviates[2]);
    this.bend = drifted(this.bend, MISJUDGEMENT, deviates[3]);
    this.timing = drifted(this.timing, MISJUDGEMENT, deviates[4]);
    this.tremor = drifted(this.tremor, TREMOR, deviates[5]);
  }

  /** Each span has its own run of luck, so an edit of one leaves the errors that are made on the others alone. */
  private enter(span: Span): void {
    const visit = this.visits.get(span) ?? 0;
    this.visits.set(span, visit + 1);
    this.span = span;
    this.chance.seed = [routeIndexOf(this.sim.track, span), span.index, visit].reduce(branchSeed, this.seed);
  }
}
