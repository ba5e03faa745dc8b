// The Play Settings window. Each control edits the layout, so it is saved, undone and felt in mid-flight alike.

import { patched } from '../../edits/changes.ts';
import { SHIPS } from '../../layout/built-in-ships.ts';
import { DEFAULT_PLAY_SETTINGS } from '../../layout/create.ts';
import { quantityOf } from '../../layout/key-kinds.ts';
import { STAT_KEYS } from '../../layout/keys.ts';
import type { Layout, PlaySettings } from '../../layout/layout.ts';
import { PHYSICS_MODES, SPEED_CLASSES, SPEED_MODES, type SpeedClass } from '../../layout/modes.ts';
import { DEFAULT_SHIP_STATS, type Ship } from '../../layout/ship.ts';
import { HYPERSPEED, handlingOf, SPEED_MODE_MULTIPLIERS } from '../../sim/craft/handling.ts';
import type { App } from '../app.ts';
import { el, setText } from '../widgets/dom.ts';
import { Form } from '../widgets/form.ts';
import type { Play } from './play.ts';
import { engineStats, STAT_GROUPS, type Stat, type StatGroup } from './stat-groups.ts';
import { addZoneSettings } from './zone-settings.ts';

const OWN_SHIP = 'Custom';
const TUNED = ' (tuned)';

/** The settings that the window shows. */
type Shown = () => PlaySettings;

const withPlay = (layout: Layout, patch: Partial<PlaySettings>) =>
  patched(layout, { play: patched(layout.play, patch) });
const optionsOf = <Name extends string>(names: readonly Name[], label = (name: Name): string => name) =>
  names.map((name) => ({ text: label(name), value: name }));

function addSettings(play: Shown, form: Form, setClass: (speedClass: SpeedClass) => void): void {
  const setting = (label: string, key: Exclude<keyof PlaySettings, 'ship'>, more: object) =>
    form.field(label, DEFAULT_PLAY_SETTINGS[key], {
      read: () => play()[key] ?? DEFAULT_PLAY_SETTINGS[key],
      edit: (layout, value) => withPlay(layout, { [key]: value }),
      ...more,
    });
  setting('Class', 'speedClass', { options: optionsOf(SPEED_CLASSES), write: setClass });
  setting('Physics', 'physics', {
    options: optionsOf(PHYSICS_MODES),
    hint: '2159 holds the body level on banks, 2280 rolls freely, and Floorhugger never leaves the floor.',
  });
  setting('Speed mode', 'speedMode', {
    options: optionsOf(SPEED_MODES, (name) => `${name} ×${SPEED_MODE_MULTIPLIERS[name]}`),
  });
  setting('Hyperspeed', 'hyperspeed', { hint: `Multiplies top speed by ${HYPERSPEED}.` });
  setting('Mesh floor', 'meshFloor', { hint: 'Rides the flat triangles instead of the smooth surface.' });
  const topSpeed = form.add().appendChild(el('p', 'play-caption'));
  form.follow(() =>
    setText(topSpeed, `Top speed on the level: ${handlingOf(play()).topSpeed.toFixed(1)} u/s`),
  );
}

/** A ship of our own that has been changed no longer goes by its plain name. */
function tuned({ name, stats }: Ship, stat: Stat, value: number | boolean): Ship {
  const isOurs = SHIPS.some((ship) => ship.name === name);
  return { name: isOurs ? name + TUNED : name, stats: { ...stats, [stat]: value } };
}

/** A slider runs from nothing to five times the usual, and more can be typed. Damping is written as negative. */
function rangeOf(usual: number, actual: number) {
  const reach = Math.max(5 * Math.abs(usual), Math.abs(actual));
  return usual < 0 ? { min: -reach, max: 0 } : { min: 0, max: reach };
}

function addStats(play: Shown, form: Form, stats: StatGroup['stats']): void {
  for (const [label, stat] of Object.entries(stats)) {
    const usual = DEFAULT_SHIP_STATS[stat];
    const read = () => play().ship.stats[stat];
    const { element } = form.field(label, usual, {
      read,
      edit: (layout, value) =>
        value === layout.play.ship.stats[stat]
          ? layout
          : withPlay(layout, { ship: tuned(layout.play.ship, stat, value) }),
      hint: stat,
      ...(typeof usual === 'number' && { ...rangeOf(usual, Number(read())), ...quantityOf(STAT_KEYS, stat) }),
    });
    element.dataset.stat = stat;
  }
}

function addShip(play: Shown, form: Form): void {
  const builtIn = () => SHIPS.find(({ name }) => name === play().ship.name)?.name;
  const choice = form.field<string>('Ship', OWN_SHIP, {
    options: optionsOf([...SHIPS.map(({ name }) => name), OWN_SHIP]),
    read: () => builtIn() ?? OWN_SHIP,
    edit: (layout, wanted) =>
      withPlay(layout, { ship: SHIPS.find(({ name }) => name === wanted) ?? layout.play.ship }),
  });
  const files = form.buttons({ 'Load XML…': 'file.load-xml', 'Save XML…': 'file.export-ship' });
  const own = choice.element.querySelector('option:last-child') as HTMLOptionElement;
  form.follow(() => {
    own.hidden = builtIn() !== undefined;
    files.inert = choice.disabled;
    setText(own, play().ship.name);
  });
}

/** Only those that the class and the mode use are shown. */
function addStatFolders(play: Shown, form: Form): void {
  for (const speedClass of SPEED_CLASSES) {
    const folder = form
      .folder(`Engine in ${speedClass}`, false)
      .showWhile(() => play().speedClass === speedClass);
    addStats(play, folder, engineStats(speedClass));
  }
  for (const { title, modern, stats } of STAT_GROUPS) {
    const applies = () => modern === undefined || modern === (play().physics === '2280');
    addStats(play, form.folder(title, false).showWhile(applies), stats);
  }
}

export function mountPlaySettings(app: App, play: Play, body: HTMLElement): void {
  const watched = () => play.mode?.watched;
  const shown = () => (watched() ?? play.mode?.session ?? app.session.layout).play;
  const setClass = (speedClass: SpeedClass) => {
    app.session.edit('Change class', (layout) => withPlay(layout, { speedClass }));
    // A run in another class may be asked for the one that the layout has already.
    play.mode?.session?.takeLayoutsClass();
  };
  const note = body.appendChild(el('p', 'play-watching', 'The replay’s settings, which cannot be changed.'));
  const form = Form.in(app, body, () => watched() !== undefined);
  form.follow(() => {
    note.hidden = !watched();
  });
  addSettings(shown, form.folder('Race'), setClass);
  addShip(shown, form.folder('Ship'));
  addStatFolders(shown, form.folder('Ship stats', false));
  addZoneSettings(app, play, form);
}
