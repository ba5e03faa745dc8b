// A lane whose hosts all turn round does so too, and so do the lanes on it.
import type { Layout } from '../../layout/layout.ts';
import { degreesBetween } from '../../math/vector.ts';
import type { RouteChain } from '../../track/plan/route-chain.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { baseRingValue } from '../../track/rings/rings.ts';
import { facesTraffic } from '../../track/ways/ways.ts';
import { reverseChains } from '../route-edits.ts';
import { holdsStart, type Lane, laneOf, lanesOf } from './lanes.ts';
import { type Hold, isReversed, type NodeFinder, type Ties } from './ties.ts';

function runsAgainst({ meeting }: Hold): boolean {
  const [own, host] = meeting.map((place) => baseRingValue(place, RING.FORWARD));
  return facesTraffic({ angle: degreesBetween(own, host) });
}

/** A side connection does not say which route is the host. It holds one that has no junction, and not the start. */
function holdsOf(lane: Lane, { besides, layout }: Ties): readonly Hold[] {
  if (lane.ties.length > 0 || holdsStart(lane, layout)) return lane.ties;
  return besides.filter((hold) => lane.chains.includes(hold.lane));
}

/** Two routes that run on to one cannot be reversed. */
function merges({ chains }: Lane, ties: Ties): boolean {
  const { routes } = ties.layout;
  return chains.some(
    ({ route, before, after }) =>
      (after && !chains.includes(after)) ||
      routes.some(({ id, link, closed }) => link === route.id && !closed && id !== before?.route.id),
  );
}

/** A lane that faced the traffic is now right as it is. */
export function turnLanes(ties: Ties, layout: Layout, finder: NodeFinder): Layout {
  const onReversed = (hold: Hold) => {
    const spot = finder.find(hold.host);
    return spot !== undefined && isReversed(hold, spot);
  };
  const all = [...ties.ends, ...ties.besides];
  const reached = new Set(all.filter(onReversed));
  for (const hold of reached) {
    const { chains } = laneOf(hold, ties);
    for (const other of all) if (chains.includes(other.host.chain)) reached.add(other);
  }
  const lanes = lanesOf([...reached], ties, finder).filter(
    (lane) => !holdsOf(lane, ties).every(runsAgainst) && !merges(lane, ties),
  );
  // Lanes may end on each other, so all are taken to turn until one is found on a host that does not.
  const turning = new Set<RouteChain>(lanes.flatMap(({ chains }) => chains));
  for (let count = 0; count !== turning.size; ) {
    count = turning.size;
    for (const lane of lanes) {
      if (holdsOf(lane, ties).every((hold) => onReversed(hold) || turning.has(hold.host.chain))) continue;
      for (const chain of lane.chains) turning.delete(chain);
    }
  }
  return turning.size > 0 ? reverseChains(layout, [...turning]) : layout;
}
