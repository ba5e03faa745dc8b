import { CentreLine } from '../plan/centre-line.ts';
import type { Span } from '../span.ts';
import { sectionLengthOf } from '../walk.ts';
import { countStrips, ringAmong } from './strips.ts';

/** Holds the centre line of a row of strips. */
export class Ball {
  x = NaN;
  y = NaN;
  z = NaN;
  radius = NaN;
  /** The first strip, the section at which that starts, and how many there are. */
  from = 0;
  section = 0;
  strips = 0;
  /** All of them are left out of the search, and the ball is not placed. */
  leftOut = false;
  early: Ball | null = null;
  late: Ball | null = null;
}

const centre = new Float64Array(3);

/** Balls round one span at a time: round all its strips, each half of them, and so on, as they are asked for. */
export class Balls {
  private readonly line = new CentreLine();
  /** Used again for the next span. */
  private readonly pool: Ball[] = [];
  private used = 0;
  private sections = 0;
  private strips = 0;
  private sectionLength = NaN;
  private leftOut: readonly number[] = [];

  /** `leftOut` are sections at which strips may start. */
  roundAll(span: Span, leftOut: readonly number[]): Ball {
    this.line.read(span.plan, span.at);
    this.used = 0;
    this.sections = span.sections;
    this.strips = countStrips(span);
    this.sectionLength = sectionLengthOf(span);
    this.leftOut = leftOut;
    return this.round(0, this.strips);
  }

  earlyHalf(ball: Ball): Ball {
    ball.early ??= this.round(ball.from, ball.strips >> 1);
    return ball.early;
  }

  lateHalf(ball: Ball): Ball {
    ball.late ??= this.round(ball.from + (ball.strips >> 1), (ball.strips + 1) >> 1);
    return ball.late;
  }

  private ringOf(strip: number): number {
    return ringAmong(this.sections, this.strips, strip);
  }

  private round(from: number, strips: number): Ball {
    if (this.used === this.pool.length) this.pool.push(new Ball());
    const ball = this.pool[this.used++];
    const first = this.ringOf(from);
    const last = this.ringOf(from + strips);
    ball.from = from;
    ball.section = first;
    ball.strips = strips;
    ball.early = ball.late = null;
    ball.leftOut = this.leftOut.length >= strips;
    for (let strip = from + strips - 1; ball.leftOut && strip >= from; strip--)
      ball.leftOut = this.leftOut.includes(this.ringOf(strip));
    if (ball.leftOut) return ball;
    this.line.writePosition(this.line.parameterAt((first + last) / 2 / this.sections), centre, 0);
    ball.x = centre[0];
    ball.y = centre[1];
    ball.z = centre[2];
    ball.radius = ((last - first) * this.sectionLength) / 2;
    return ball;
  }
}
