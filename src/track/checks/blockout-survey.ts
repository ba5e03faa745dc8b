// Where track is cut by a blockout or buried in it, and where it only has a roof over it.
import { blockoutKey } from '../../layout/triangles.ts';
import { FARE, type Passage, passagesOf } from '../blockout/passages.ts';
import type { Solid } from '../blockout/solid.ts';
import type { Rings } from '../rings/read-rings.ts';
import { ringsOf } from '../rings/rings.ts';
import type { Place, Span } from '../span.ts';
import type { Track } from '../track.ts';
import { HEADROOM } from './clearance.ts';

export interface Survey {
  readonly next: ReadonlyMap<Passage, Passage>;
  /** Those that a craft can reach from the open without its floor being cut, and that lead under no ground. */
  readonly aired: ReadonlySet<Passage>;
  readonly faulty: ReadonlySet<Passage>;
  passageAt(place: Place): Passage;
}

/** Kept with a span's rings, so that an edit costs only the spans that it changes. */
const known = new WeakMap<Rings, { key: string; passages: readonly Passage[] }>();

function passagesBySpan(track: Track, solid: Solid): Map<Span, readonly Passage[]> {
  const key = blockoutKey(solid.blockout);
  return new Map(
    track.spans().map((span) => {
      const kept = known.get(ringsOf(span));
      const passages = kept?.key === key ? kept.passages : passagesOf(solid, span, HEADROOM);
      known.set(ringsOf(span), { key, passages });
      return [span, passages];
    }),
  );
}

type Pair = readonly [Passage, Passage];

/** All that is reached from the passages of one fare through those whose fares it `admits`. */
function flood(all: readonly Passage[], pairs: readonly Pair[], fare: number, admits: readonly number[]) {
  const beside = new Map(all.map((passage): [Passage, Passage[]] => [passage, []]));
  for (const pair of pairs) for (const i of [0, 1]) beside.get(pair[i])?.push(pair[1 - i]);
  const reached = new Set(all.filter((passage) => passage.fare === fare));
  for (const passage of reached)
    for (const other of beside.get(passage) ?? []) if (admits.includes(other.fare)) reached.add(other);
  return reached;
}

export function surveyOf(track: Track, solid: Solid): Survey {
  const bySpan = passagesBySpan(track, solid);
  const all = [...bySpan.values()].flat();
  const passageAt = ({ span, section }: Place) =>
    bySpan.get(span)?.findLast((passage) => passage.section <= section) as Passage;
  const next = new Map<Passage, Passage>();
  for (const [{ next: span }, passages] of bySpan) {
    for (const [i, passage] of passages.entries())
      if (passages[i + 1] ?? span) next.set(passage, passages[i + 1] ?? bySpan.get(span as Span)?.[0]);
  }
  const joins = track.junctions.map(({ branch, host }): Pair => [passageAt(branch), passageAt(host)]);
  const pairs = [...next, ...joins];
  const aired = flood(all, pairs, FARE.OPEN, [FARE.COVERED, FARE.WALL, FARE.ROOF, FARE.LOW]);
  for (const buried of flood(all, pairs, FARE.DEEP, [FARE.COVERED, FARE.LOW])) aired.delete(buried);
  const isFaulty = (each: Passage) => each.fare > (aired.has(each) ? FARE.COVERED : FARE.OPEN);
  return { next, aired, faulty: new Set(all.filter(isFaulty)), passageAt };
}
