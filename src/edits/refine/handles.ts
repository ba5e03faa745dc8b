// Fits the tangents of a few nodes in a row to the old track. A curve is linear in its handles, so this is least squares.
import { vec3d } from 'wgpu-matrix';
import { BandedLeastSquares } from '../../math/banded.ts';
import { clamp } from '../../math/scalar.ts';
import { type Triple, triple } from '../../math/vector.ts';
import { parameterAt } from '../../track/plan/centre-line.ts';
import type { Span } from '../../track/span.ts';
import { type Draft, isSteep, type Station, toThousandths } from './draft.ts';
import { glanceAt } from './stray.ts';

const [SHORTEST_HANDLE, LONGEST_HANDLE] = [0.4, 1.8];
/** What it costs, in allowances squared, for a handle to be a whole length from 1, and to turn by a radian. */
const [STRETCHING, TURNING] = [4, 200];
/** Units by which a straight span's length may exceed its chord. */
const STRAIGHT = 1e-7;

const isStraight = (span?: Span | null) =>
  !!span && span.length - vec3d.dist(span.from.position, span.to.position) < STRAIGHT;

/** A tangent that turned would bow the straight that it ends. */
const mayTurn = (station: Station) =>
  !isSteep(station) && !isStraight(station.span) && !isStraight(station.span?.previous);

const axesOf = ({ frame }: Station): Triple[] => [frame.forward, frame.right, frame.up];

export class HandleFit {
  /** The worst share of an allowance that a glance found. */
  readonly share: number = 0;
  /** Three unknowns a node: what to add to its handle along each of its axes. */
  private readonly equations: BandedLeastSquares;

  /** It looks at the spans between the stations, and gives up past the share `hopeless`. */
  constructor(
    private readonly draft: Draft,
    private readonly stations: readonly Station[],
    hopeless: number,
  ) {
    this.equations = new BandedLeastSquares(3 * stations.length, 6);
    // A miss is likeliest in the middle.
    for (let turn = 0, count = stations.length - 1; turn < count && this.share <= hopeless; turn++)
      this.share = Math.max(this.share, this.glance((turn + (count >> 1)) % count, hopeless));
  }

  /** The first and last stations stay as they are. */
  improve(): void {
    const { draft, stations, equations } = this;
    const handles = stations.map(({ forward, node }) => vec3d.mulScalar(forward, node.tangentDistance));
    for (const [index, station] of stations.entries()) {
      const [along, right, up] = axesOf(station).map((axis) => vec3d.dot(handles[index], axis));
      equations.add(3 * index, [1], 1 - along, STRETCHING);
      equations.add(3 * index + 1, [1], -right, TURNING);
      equations.add(3 * index + 2, [1], -up, TURNING);
    }
    const isFree = (index: number) => index > 0 && index < stations.length - 1 && !stations[index].fixed;
    const changes = equations.solve((unknown) => {
      const index = Math.floor(unknown / 3);
      return !isFree(index) || (unknown % 3 > 0 && !mayTurn(stations[index]));
    });
    for (const [index, station] of stations.entries()) {
      if (!isFree(index)) continue;
      const handle = handles[index];
      for (const [i, axis] of axesOf(station).entries())
        vec3d.addScaled(handle, axis, changes[3 * index + i], handle);
      const length = clamp(vec3d.dot(handle, station.forward), SHORTEST_HANDLE, LONGEST_HANDLE);
      if (mayTurn(station) && length > SHORTEST_HANDLE) station.forward = triple(vec3d.normalize(handle));
      draft.put(station, { ...station.node, tangentDistance: toThousandths(length) });
    }
    draft.aim(stations.filter((_, index) => isFree(index)));
  }

  /** Only motion across the track counts: a handle that slides the curve along itself changes nothing. */
  private glance(index: number, hopeless: number): number {
    const { draft, stations, equations } = this;
    const span = draft.spanFrom(stations[index]) as Span;
    const axes = [...axesOf(stations[index]), ...axesOf(stations[index + 1])];
    const chord = vec3d.dist(span.from.position, span.to.position);
    const terms = axes.map(() => 0);
    return glanceAt(span, draft.replacedBy(span), hopeless, (was, is, fraction, allowance) => {
      const t = parameterAt(span.plan, span.at, fraction);
      const reach = chord * t * (1 - t);
      for (const way of [is.across, is.up]) {
        for (let i = 0; i < 6; i++) terms[i] = vec3d.dot(axes[i], way) * reach * (i < 3 ? 1 - t : -t);
        const miss = vec3d.dot(was.centre, way) - vec3d.dot(is.centre, way);
        equations.add(3 * index, terms, miss, 1 / (allowance * allowance));
      }
    });
  }
}
