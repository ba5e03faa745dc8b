import type { RouteId } from '../../layout/layout.ts';
import type { Place, Side, Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';

/** Sections as a TRM file numbers them: in route order, with none for a gap. */
export class SectionNumbers {
  private readonly first = new Map<Span, number>();
  private readonly routes: ReadonlyMap<RouteId, number>;

  constructor(track: Track) {
    this.routes = new Map(track.layout.routes.map(({ id }, index) => [id, index]));
    let count = 0;
    for (const span of track.spans()) {
      this.first.set(span, count);
      count += span.sections;
    }
  }

  /** The section that ends at a ring, unless a gap or nothing does. */
  before({ span, section }: Place): number | undefined {
    if (section > 0) return this.of({ span, section: section - 1 });
    return span.previous?.sections
      ? this.of({ span: span.previous, section: span.previous.sections - 1 })
      : undefined;
  }

  /** The section that starts at a ring, or the first beyond the gaps that do. */
  after({ span, section }: Place): number | undefined {
    if (section < span.sections) return this.of({ span, section });
    let next = span.next;
    for (let steps = 0; next?.isGap && steps < this.first.size; steps++) next = next.next;
    return next?.sections ? this.of({ span: next, section: 0 }) : undefined;
  }

  /** The section that holds a place. */
  of({ span, section }: Place): number {
    return (this.first.get(span) as number) + Math.floor(section);
  }

  /** A place's section, with its route, the node that its span leaves, and its share of the way along that. */
  locate(place: Place): Record<'section' | 'route' | 'node' | 'at', number> {
    const { span, section } = place;
    const route = this.routes.get(span.route) as number;
    return { section: this.of(place), route, node: span.index, at: section / (span.sections || 1) };
  }

  /** A section has two floor tiles, the right one first. */
  tileOf(place: Place, side: Side): number {
    return 2 * this.of(place) + Number(side === 'left');
  }
}
