// A TRM file has no links between its sections, so the designer has to make these by hand in Unity.
import type { Track } from '../../track/track.ts';
import { SectionNumbers } from '../mesh/section-numbers.ts';

interface Wire {
  readonly kind: string;
  readonly from: number | undefined;
  readonly to: number | undefined;
}

function routeWires(track: Track, numbers: SectionNumbers): Wire[] {
  return track.spans().flatMap((span) => {
    const end = { span, section: span.sections };
    if (span.isGap) {
      return {
        kind: span.from.teleporter ? 'Teleporter' : 'Jump',
        from: numbers.before(end),
        to: numbers.after(end),
      };
    }
    const { nodes, closed } = track.routeOf(span);
    if (span.index < nodes.length - 1 || span.next?.isGap) return [];
    return { kind: closed ? 'Closure' : 'Link', from: numbers.before(end), to: numbers.after(end) };
  });
}

/** As in the game's own example, a fork leaves the first of the host's two sections and a merge joins the second. */
function junctionWires(track: Track, numbers: SectionNumbers): Wire[] {
  return track.junctions.map(({ end, branch, host, side }) =>
    end === 'entrance'
      ? { kind: `Junction, fork on the ${side}`, from: numbers.before(host), to: numbers.after(branch) }
      : { kind: `Junction, merge on the ${side}`, from: numbers.before(branch), to: numbers.after(host) },
  );
}

/** One line a link, in the order of the sections that they leave. */
export function wiringOf(track: Track): string[] {
  const numbers = new SectionNumbers(track);
  return [...routeWires(track, numbers), ...junctionWires(track, numbers)]
    .filter(({ from, to }) => from !== undefined && to !== undefined)
    .sort((a, b) => Number(a.from) - Number(b.from))
    .map(({ kind, from, to }) => `${kind}: section ${from} to section ${to}`);
}
