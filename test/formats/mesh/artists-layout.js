import { setPieces } from '../support.js';

/** The set pieces with names, recharge floor on and off the maglock, and the start at node 1. */
export function artistsLayout() {
  const layout = setPieces();
  const [main, pit] = layout.routes;
  const flagged = (route, flags) => route.nodes.map((node, at) => ({ ...node, ...flags[at] }));
  return {
    ...layout,
    author: 'A. Designer',
    notes: 'Night race.\nKeep the jump clear \\',
    start: main.nodes[1].id,
    routes: [
      { ...main, name: 'Main straight', nodes: flagged(main, { 7: { maglock: true, recharge: true } }) },
      { ...pit, name: 'Pit lane #1\\', nodes: flagged(pit, { 1: { recharge: true } }) },
    ],
  };
}

/** Its split objects, and their materials. */
export const SURFACES = {
  'Main straight floor': ['Floor ff0000', 'Maglock', 'Maglock recharge'],
  'Main straight left wall': ['Walls 808080'],
  'Main straight right wall': ['Walls 808080'],
  'Pit lane 1 floor': ['Floor Road', 'Recharge'],
  'Pit lane 1 left wall': ['Walls Road'],
  'Pit lane 1 right wall': ['Walls Road'],
};
