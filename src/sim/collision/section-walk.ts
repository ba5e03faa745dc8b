import { Vec3 } from 'cannon-es';
import { isNearSection } from '../../track/rings/bounds.ts';
import { ringsOf } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';
import { addScaled } from '../vectors.ts';
import type { Floor } from './floor.ts';

/** Ends a walk round a circuit that is all within reach. */
const LONGEST_WALK = 256;

/** Goes from one section to those ahead of it and then those behind, for as long as they are near a point. */
export class SectionWalk {
  span: Span;
  section = 0;
  /** The place on the floor under the point. */
  readonly ground = new Vec3();
  /** Whether it has come to a lip, or to the end of a route. */
  metEnd = false;
  private origin: Span;
  private originSection = 0;
  private onwards = true;
  private steps = 0;
  private reach = 0;

  constructor(anySpan: Span) {
    this.span = this.origin = anySpan;
  }

  /** `floor` has been measured from `point`. */
  begin(span: Span, section: number, point: Vec3, floor: Floor, reach: number): void {
    addScaled(this.ground.copy(point), floor.up, -floor.height);
    this.origin = span;
    this.originSection = section;
    this.reach = reach;
    this.metEnd = false;
    this.setOut(true);
  }

  advance(): boolean {
    if (this.step()) return true;
    if (!this.onwards) return false;
    this.setOut(false);
    return this.step();
  }

  private setOut(onwards: boolean): void {
    this.span = this.origin;
    this.section = this.originSection;
    this.onwards = onwards;
    this.steps = 0;
  }

  private step(): boolean {
    this.section += this.onwards ? 1 : -1;
    if (this.section < 0 || this.section >= this.span.sections) {
      const beyond = this.onwards ? this.span.next : this.span.previous;
      if (!beyond || beyond.isGap) {
        this.metEnd = true;
        return false;
      }
      this.span = beyond;
      this.section = this.onwards ? 0 : beyond.sections - 1;
    }
    return (
      ++this.steps <= LONGEST_WALK && isNearSection(ringsOf(this.span), this.section, this.ground, this.reach)
    );
  }
}
