// What `info` says of a blockout.
import { counted, oneLine } from '../../formats/io/text.ts';
import type { Blockout } from '../../layout/layout.ts';

export function summaryOfBlockout({ name, mesh, position, turn, scale }: Blockout) {
  return { name, triangles: mesh.indices.length / 3, position, turn, scale };
}

export function describeBlockout(blockout: Blockout): string {
  const { name, triangles, position, turn, scale } = summaryOfBlockout(blockout);
  const placed = `at ${position.join(',')}, turned ${turn}°, scale ${scale}`;
  return [oneLine(name), counted(triangles, 'triangle'), placed].filter(Boolean).join(', ');
}
