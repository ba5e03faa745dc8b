import { checkLimits, estimatedSections } from '../layout/check-limits.ts';
import type { Layout } from '../layout/layout.ts';
import { checkCount } from '../layout/limits.ts';
import { nodeCountOf } from '../layout/lookup.ts';
import { differences } from '../math/differences.ts';

/**
 * A layout with only the nodes that `other` lacks, their neighbours, and each route's ends. Two layouts' excerpts skip
 * the same spans, and so differ by as many sections as the layouts do.
 */
function excerptOf(layout: Layout, other: Layout): Layout {
  const others = new Map(other.routes.map(({ id, nodes }) => [id, nodes]));
  const routes = layout.routes.map((route) => {
    const { id, nodes } = route;
    const kept = new Set([0]);
    for (const { at, added } of differences(others.get(id) ?? [], nodes))
      for (let index = at - 1; index <= at + added; index++) kept.add(index);
    return { ...route, nodes: [...kept.add(nodes.length - 1)].flatMap((index) => nodes[index] ?? []) };
  });
  return { ...layout, routes, zones: layout.zones === other.zones ? [] : layout.zones };
}

const sectionCounts = new WeakMap<Layout, number>();

/** The same as `checkLimits(after)`, given that `before` passes it. It looks only at what is different. */
export function checkChange(before: Layout, after: Layout): void {
  try {
    if (after.sectionLength === before.sectionLength) {
      const excerpt = excerptOf(after, before);
      checkLimits(excerpt);
      checkCount('nodes', nodeCountOf(after));
      const had = sectionCounts.get(before) ?? estimatedSections(before);
      const sections = had + estimatedSections(excerpt) - estimatedSections(excerptOf(before, after));
      checkCount('sections', sections);
      sectionCounts.set(before, had).set(after, sections);
      return;
    }
  } catch {
    // Only the whole layout gives the right route and node numbers.
  }
  checkLimits(after);
}
