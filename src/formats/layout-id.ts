import type { Layout } from '../layout/layout.ts';
import { hashValues, layoutHash } from '../sim/replay/hash.ts';

/** A layout's own id, or else one from its track and name. Best laps hang on it, so no release may change it. */
export function layoutIdOf(layout: Layout): string {
  return layout.id || hashValues([layoutHash(layout), layout.name], undefined);
}

/** The layout as a project should hold it for it to open with `id`. An unedited file gains no line. */
export function withLayoutId(layout: Layout, id: string): Layout {
  return layoutIdOf(layout) === id ? layout : { ...layout, id };
}
