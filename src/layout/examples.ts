import type { Layout } from './layout.ts';

/** What a first visit opens on. */
export const FIRST_EXAMPLE = {
  file: 'halcyon-park.json',
  name: 'Halcyon Park',
  about: 'A gentle circuit to race first: wide, with speed pads and a pit lane',
} as const;

/** The layouts that ship with the page, under `examples/`. */
export const EXAMPLES = [
  {
    file: 'aurora-ridge.json',
    name: 'Aurora Ridge',
    about: 'A full circuit: banked sweepers, a bridge and a hairpin',
  },
  { file: 'first-light.json', name: 'First Light', about: "A beginner's circuit with a pit lane" },
  {
    file: 'vertigo.json',
    name: 'Vertigo',
    about: 'A loop, a corkscrew, a jump, a teleporter and a zero-g zone',
  },
  {
    file: 'crossroads.json',
    name: 'Crossroads',
    about: 'A flat figure of eight, and a street that crosses it',
  },
  {
    file: 'clockwork.json',
    name: 'Clockwork',
    about: 'A technical circuit: esses, a hairpin to brake for and a shortcut',
  },
  {
    file: 'gauntlet.json',
    name: 'Gauntlet',
    about: 'A brutal circuit: narrow hairpins, a jump and a plank with no walls',
  },
  FIRST_EXAMPLE,
] as const;

/** An example as it was released before it had pads and a pit, since users hold replays and ghosts of that. */
export function beforePadsAndPit(example: Layout): Layout {
  const routes = example.routes
    .filter(({ nodes }) => !nodes.some(({ recharge }) => recharge))
    .map((route) => ({ ...route, nodes: route.nodes.map((node) => ({ ...node, pads: [] })) }));
  return { ...example, routes };
}
