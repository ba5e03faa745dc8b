// Where track is cut by a blockout or buried in it, and where it only has a roof over it.
import { blockoutKey } from '../../layout/triangles.ts';
import { FARE, type Passage, passagesOf } from '../blockout/passages.ts';
import type { Solid } from '../blockout/solid.ts';
import type { Rings } from '../rings/read-rings.ts';
import { ringsOf } from '../rings/rings.ts';
import type { Place, Span } from '../span.ts';
import type { Track } from '../track.ts';
import { HEADROOM } from './clearance.ts';

/** Kept with a span's rings, so that an edit costs only the spans that it changes. */
const known = new WeakMap<Rings, { key: string; passages: readonly Passage[] }>();

/** A track's, as it is now. A span is looked at only when it is asked about, since the page asks in the midst of a drag. */
export class Passages {
  private readonly key: string;
  private readonly bySpan = new Map<Span, readonly Passage[]>();
  private readonly leadsOut = this.leadingTo(FARE.OPEN, [FARE.COVERED, FARE.WALL, FARE.ROOF, FARE.LOW]);
  private readonly leadsDeep = this.leadingTo(FARE.DEEP, [FARE.COVERED, FARE.LOW]);

  constructor(
    private readonly track: Track,
    private readonly solid: Solid,
  ) {
    this.key = blockoutKey(solid.blockout);
  }

  of(span: Span): readonly Passage[] {
    let passages = this.bySpan.get(span);
    if (passages) return passages;
    const kept = known.get(ringsOf(span));
    passages = kept?.key === this.key ? kept.passages : passagesOf(this.solid, span, HEADROOM);
    known.set(ringsOf(span), { key: this.key, passages });
    this.bySpan.set(span, passages);
    return passages;
  }

  at({ span, section }: Place): Passage {
    return this.of(span).findLast((passage) => passage.section <= section) as Passage;
  }

  after({ span, section }: Passage): Passage | undefined {
    return (
      this.of(span).find((passage) => passage.section > section) ??
      (span.next ? this.of(span.next)[0] : undefined)
    );
  }

  /** Whether a craft can leave it for the open without its floor being cut, and it leads under no ground. */
  isAired(passage: Passage): boolean {
    return this.leadsOut(passage) && !this.leadsDeep(passage);
  }

  isFaulty(passage: Passage): boolean {
    return passage.fare === FARE.COVERED ? !this.isAired(passage) : passage.fare > FARE.COVERED;
  }

  private beside(passage: Passage): Passage[] {
    const { span, section } = passage;
    const before =
      section > 0 ? this.at({ span, section: section - 1 }) : span.previous && this.of(span.previous).at(-1);
    const isHere = (place: Place) => place.span === span && this.at(place) === passage;
    const joined = this.track.junctions.flatMap(({ branch, host }) =>
      isHere(branch) ? this.at(host) : isHere(host) ? this.at(branch) : [],
    );
    return [before ?? [], this.after(passage) ?? [], joined].flat();
  }

  /** A test of whether a passage leads to one of the fare `goal`, by way of those whose fares it `admits`. */
  private leadingTo(goal: number, admits: readonly number[]): (passage: Passage) => boolean {
    const answers = new Map<Passage, boolean>();
    return (start) => {
      if (!admits.includes(start.fare)) return start.fare === goal;
      if (!answers.has(start)) {
        const reached = new Set([start]);
        let found = false;
        for (const passage of reached) {
          for (const other of this.beside(passage)) {
            found ||= other.fare === goal;
            if (admits.includes(other.fare)) reached.add(other);
          }
        }
        for (const passage of reached) answers.set(passage, found);
      }
      return answers.get(start) as boolean;
    };
  }
}
