import { checkLimits } from '../layout/check-limits.ts';
import { InputError } from '../layout/input-error.ts';
import type { Layout, Route } from '../layout/layout.ts';

/** The stretch of `route` that differs from `old`, with a neighbour at each end. */
function changedStretch(route: Route, old: Route | undefined): Route {
  const { nodes } = route;
  if (old?.nodes.length !== nodes.length) return route;
  let [first, last] = [0, nodes.length - 1];
  while (first < last && nodes[first] === old.nodes[first]) first++;
  while (last > first && nodes[last] === old.nodes[last]) last--;
  return { ...route, closed: false, link: null, nodes: nodes.slice(Math.max(0, first - 1), last + 2) };
}

/**
 * `checkLimits` for one step of a drag: it looks only at what changed, so it cannot tell that the whole has
 * grown too large. The full check follows when the drag ends.
 */
export function checkChange(before: Layout, after: Layout): void {
  const resampled = after.sectionLength !== before.sectionLength;
  const routes = after.routes.flatMap((route, index) =>
    route === before.routes[index] ? [] : [changedStretch(route, before.routes[index])],
  );
  try {
    checkLimits(resampled ? after : { ...after, routes });
  } catch (error) {
    // Only the whole layout gives the right route and node numbers.
    if (error instanceof InputError) checkLimits(after);
    throw error;
  }
}
