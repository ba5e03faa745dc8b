import type { CraftDrawing } from '../../gpu/scene.ts';
import type { DrawnPose } from '../../sim/craft/drawn-pose.ts';
import type { RaceOrder } from '../../sim/field/entrants.ts';
import type { Field } from '../../sim/field/field.ts';
import { Incidents } from '../../sim/field/incidents.ts';
import type { RaceReplay } from '../../sim/field/race-replay.ts';
import type { Racer } from '../../sim/field/racer.ts';
import type { Conditions, Simulation } from '../../sim/simulation.ts';
import type { Track } from '../../track/track.ts';
import type { Input } from '../input.ts';
import { type Brief, Outing } from '../outing.ts';
import { Gaps } from './gaps.ts';
import { roomOn } from './hindrances.ts';
import { LiveRace, type RaceRun, WatchedRace } from './race-run.ts';
import type { RaceStage } from './race-stage.ts';

/** A race to hold, or one to show again. */
export type RaceProgramme = Brief &
  (
    | { readonly order: RaceOrder; readonly replay?: undefined }
    | { readonly order?: undefined; readonly replay: RaceReplay }
  );

/** The seconds on the grid. */
const COUNTDOWN = 3;
/** A stall, such as the first frame's, must not swallow a count. */
const LONGEST_FRAME = 0.25;
/** Ticks that a frame flies unseen on the way to the end: few enough to keep the page answering. */
const SKIPPED_A_FRAME = 480;

/** A race: the countdown, the field, and the craft that the camera follows. */
export class RaceSession extends Outing<RaceProgramme, RaceRun> {
  run: RaceRun;
  /** Seconds until the start. No tick runs meanwhile. */
  countdown = COUNTDOWN;
  skipping = false;
  /** Whether it was rewound or retuned, so that its seed no longer gives it. */
  meddled = false;
  /** Whether a model has flown some of the person's race. */
  assisted = false;
  gaps: Gaps;
  incidents = new Incidents();
  /** Called as a race is left or given up. */
  onEnd?: (incidents: Incidents) => void;
  private followedIndex: number;
  /** Whether the conditions were changed after the end, which counts only if it is rewound. */
  private retunedLate = false;

  /** Throws an InputError if there is no grid to start from. */
  constructor(
    track: Track,
    readonly stage: RaceStage,
    programme: RaceProgramme,
  ) {
    super(track, programme);
    this.run = this.createRun();
    this.gaps = new Gaps(this.field);
    this.followedIndex = this.field.racers.length - 1;
    this.begin();
  }

  override get field(): Field {
    return this.run.field;
  }

  /** The craft that a person flies, or flew. */
  get person(): Racer | undefined {
    const last = this.field.racers.at(-1);
    return last?.entrant === 'person' ? last : undefined;
  }

  /** Whether the player's hands are on a craft, which the camera then stays with. */
  get driving(): boolean {
    return this.seated && !this.autopilot;
  }

  get followed(): Racer {
    return (this.driving && this.person) || this.field.racers[this.followedIndex];
  }

  /** Whether there are results to show: the person's race is over, or everyone's. */
  get decided(): boolean {
    return this.run.done || this.person?.racing === false;
  }

  get canSkip(): boolean {
    return !this.run.done && !this.skipping && !this.driving;
  }

  get sim(): Simulation {
    return this.followed.sim;
  }

  get craft(): DrawnPose {
    return this.stage.drawingOf(this.followed);
  }

  get crafts(): readonly CraftDrawing[] {
    return this.stage.crafts;
  }

  get possible(): boolean {
    return roomOn(this.track) > 0;
  }

  override get seated(): boolean {
    return !this.watching && this.person?.racing === true;
  }

  override get pace(): number {
    return this.skipping ? 0 : super.pace;
  }

  follow(racer: Racer): void {
    if (this.driving) return;
    this.followedIndex = racer.index;
    this.cut();
  }

  /** Follows the craft that is so many places further down the order, which wraps. */
  followNext(places: number): void {
    const { order } = this.field;
    this.follow(order[(order.indexOf(this.followed) + places + order.length) % order.length]);
  }

  /** The next frames fly to the end as fast as they can. */
  skip(): void {
    if (!this.canSkip) return;
    this.skipping = true;
    this.paused = false;
  }

  override advance(seconds: number, input: Readonly<Input>): number {
    const { followed } = this;
    if (followed.index !== this.followedIndex) {
      this.followedIndex = followed.index;
      this.cut();
    }
    this.skipping &&= !this.paused && !this.run.done && !this.driving;
    if (!this.skipping || seconds === 0) return super.advance(seconds, input);
    let ticks = 0;
    for (; ticks < SKIPPED_A_FRAME && !this.run.done; ticks++) this.fly(null);
    this.cut();
    return ticks;
  }

  override end(): void {
    if (!this.edited) this.onEnd?.(this.incidents);
  }

  clearStage(): void {
    this.stage.clear();
  }

  protected get waiting(): boolean {
    return this.countdown > 0;
  }

  protected setsOff(_: Readonly<Input>, seconds: number): boolean {
    const before = this.countdown;
    this.countdown -= Math.min(seconds, LONGEST_FRAME);
    const isNewSecond = before === COUNTDOWN || Math.ceil(this.countdown) < Math.ceil(before);
    if (seconds > 0 && this.countdown > 0 && isNewSecond) this.onCount?.();
    return false;
  }

  /** With fewer rivals if the grid has no room for them all. */
  protected createRun(): RaceRun {
    const { track, programme } = this;
    if (programme.replay) return new WatchedRace(track, programme.replay);
    const rivals = Math.max(0, Math.min(programme.order.rivals, roomOn(track) - 1));
    return new LiveRace(track, this.conditions(), { ...programme.order, rivals });
  }

  protected override begin(): void {
    this.countdown = COUNTDOWN;
    this.skipping = this.meddled = this.assisted = this.retunedLate = false;
    this.gaps = new Gaps(this.field);
    this.incidents = new Incidents();
    this.followedIndex = Math.min(this.followedIndex, this.field.racers.length - 1);
    super.begin();
  }

  protected step(input: Readonly<Input>): void {
    this.fly(this.autopilot ? null : input);
    this.stage.observe(this.field);
  }

  protected goBack(ticks: number): void {
    this.run.rewind(ticks);
    this.gaps.cut();
    this.incidents.cutTo(this.run.ticks);
    this.skipping = false;
    this.meddled = true;
    if (this.retunedLate) this.retune(this.conditions());
    if (this.run.ticks === 0) this.countdown = COUNTDOWN;
  }

  protected retune(conditions: Conditions): void {
    this.retunedLate = this.run.done;
    if (this.retunedLate) return;
    this.field.retune(conditions);
    this.meddled = true;
  }

  protected showStage(fraction: number, seconds: number): void {
    this.stage.show(this.field, fraction, seconds, this.followed);
  }

  private fly(own: Readonly<Input> | null): void {
    this.countdown = 0;
    this.assisted ||= this.seated && !own;
    this.run.step(own);
    this.gaps.observe();
    this.incidents.observe(this.field);
  }
}
