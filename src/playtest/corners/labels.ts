// Corners' numbers, which stay while a layout is edited.
import type { Corner } from './corner.ts';
import { matchCorners } from './match.ts';

export interface Numbering {
  readonly corners: readonly Corner[];
  /** For each corner: "3", or "3a" for one that came later between 3 and 4. */
  readonly labels: readonly string[];
  /** The label of each form that a corner has had, oldest first, so that undo brings it back. */
  readonly past: ReadonlyMap<string, string>;
}

type Label = string | undefined;

const MOST_PAST_FORMS = 1000;

const formOf = ({ id, position, angle }: Corner) => [id, ...position, angle].map((n) => n.toFixed(2)).join();
const numberOf = (label: string) => Number.parseInt(label, 10);

/** From 0: a to z, then aa. */
const lettersOf = (n: number): string =>
  (n < 26 ? '' : lettersOf(Math.floor(n / 26) - 1)) + String.fromCharCode(97 + (n % 26));

/** A moved start line leaves numbers in order round the lap, but driving it the other way does not. */
function runInOrder(labels: readonly Label[]): boolean {
  const numbers = labels.flatMap((label) => (label ? numberOf(label) : []));
  return numbers.filter((number, i) => number < (numbers.at(i - 1) as number)).length <= 1;
}

function keptLabels(earlier: Numbering, corners: readonly Corner[]): Label[] {
  const standing = new Map(earlier.corners.map((corner, i) => [formOf(corner), earlier.labels[i]]));
  const forms = corners.map(formOf);
  const labels: Label[] = corners.map(() => undefined);
  const used = new Set<Label>([undefined]);
  for (const claims of [
    forms.map((form) => standing.get(form)),
    forms.map((form) => earlier.past.get(form)),
    matchCorners(earlier.corners, corners).map((index): Label => earlier.labels[index]),
  ]) {
    for (const [i, label] of claims.entries()) {
      if (labels[i] || used.has(label)) continue;
      labels[i] = label;
      used.add(label);
    }
  }
  return runInOrder(labels) ? labels : [];
}

/** A new corner takes the next number if that is free and in order, and else a letter after the last. */
function withNewLabels(kept: readonly Label[], count: number): string[] {
  const known = kept.filter((label) => label !== undefined);
  const used = new Set(known);
  const numbers = known.map(numberOf);
  const [first = 0, last = 0] = [numbers[0], numbers.at(-1)];
  let [behind, passed] = [last < first ? last : 0, 0];
  return Array.from({ length: count }, (_, i) => {
    let label = kept[i];
    if (label) passed++;
    else {
      const ahead = numbers[passed] ?? (last < first ? first : Infinity);
      label = String(behind + 1);
      const fits = ahead !== behind && !used.has(label);
      for (let n = 0; (!fits && n === 0) || used.has(label); n++) label = behind + lettersOf(n);
      used.add(label);
    }
    behind = numberOf(label);
    return label;
  });
}

/** Each corner that `earlier` knew keeps its label. Without it, they are numbered from 1. */
export function labelCorners(corners: readonly Corner[], earlier?: Numbering | null): Numbering {
  const labels = withNewLabels(earlier ? keptLabels(earlier, corners) : [], corners.length);
  const past = new Map(earlier?.past);
  for (const [i, form] of corners.map(formOf).entries()) {
    past.delete(form);
    past.set(form, labels[i]);
  }
  return { corners, labels, past: new Map([...past].slice(-corners.length - MOST_PAST_FORMS)) };
}

/** Whether numbering afresh would change nothing. */
export const isNumberedAfresh = ({ labels }: Numbering): boolean =>
  labels.every((label, i) => label === String(i + 1));
