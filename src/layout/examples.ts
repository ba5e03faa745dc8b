/** The layouts that ship with the page, under `examples/`. The page opens on the first. */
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
] as const;
