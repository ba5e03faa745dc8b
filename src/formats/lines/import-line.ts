import { createLayout, createNode, createRoute } from '../../layout/create.ts';
import type { ReadOptions, ReadResult } from '../format.ts';
import type { Drawing } from './drawing.ts';

export function importLine(drawing: Drawing, { path = 0, scale = 1 }: ReadOptions): ReadResult {
  const { points, closed = false } = drawing.lines[path];
  const nodes = points.map(({ position: [x, y, z] }) => createNode([x * scale, z * scale, y * scale]));
  return {
    layout: createLayout({ routes: [createRoute(nodes, { closed })] }),
    warnings: drawing.warnings ?? [],
  };
}
