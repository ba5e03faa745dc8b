// The card on which a race is set up.
import { capitalised } from '../../formats/io/text.ts';
import { SPEED_CLASSES, type SpeedClass } from '../../layout/modes.ts';
import { ENTRY_LIMITS, type Entry, programmeOf, USUAL_ENTRY, validEntry } from '../../play/race/entry.ts';
import { hindrancesOf } from '../../play/race/hindrances.ts';
import type { RaceProgramme } from '../../play/race/race-session.ts';
import { FIELD_SKILLS } from '../../sim/field/entrants.ts';
import type { App, Features } from '../app.ts';
import { readPreference, writePreference } from '../storage/preferences.ts';
import { showDialog } from '../widgets/dialog.ts';
import { type Child, el, setChildren } from '../widgets/dom.ts';
import { NumberField } from '../widgets/number-field.ts';

const MODELLED =
  'Rivals are the crowd’s modelled players. They are not the game’s AI, and were not fitted to people.';

/** Short enough to copy by eye. */
export const newSeed = (): number => 1 + Math.floor(Math.random() * 99_999);

function row(label: string, ...controls: Child[]): HTMLElement {
  const element = el(
    'div',
    { className: 'race-row', role: 'group', ariaLabel: label },
    el('span', {}, label),
    ...controls,
  );
  element.dataset.field = label;
  return element;
}

/** Radio buttons, so that the arrows work them and Enter accepts the card. */
function choices<Value>(
  label: string,
  options: readonly (readonly [text: string, value: Value])[],
  chosen: Value,
  choose: (value: Value) => void,
): HTMLElement {
  const buttons = options.map(([text, value]) =>
    el(
      'label',
      {},
      el('input', { type: 'radio', name: label, checked: value === chosen, onchange: () => choose(value) }),
      text,
    ),
  );
  return row(label, el('div', 'race-choices', ...buttons));
}

function wholeField(
  label: string,
  limits: readonly [number, number],
  value: number,
  apply: (value: number) => void,
) {
  return new NumberField({ label, whole: true, limits, apply }, value).input;
}

/** What the playtest has found, as the status line has it. */
function verdictNote({ features }: App): Child {
  const { playtest } = features as Features;
  const { live, standing } = playtest;
  const { errors, problems } = live.verdict;
  if (errors === 0)
    return standing.unflown && el('li', 'warning', 'The playtest has not flown the layout as it is.');
  const more = errors > 1 ? ` The Problems window has ${errors - 1} more.` : '';
  const subject = standing.oldProblems ? 'Before the last edit, the layout had' : 'The layout has';
  return el(
    'li',
    'error',
    `${subject} an error: ${playtest.named(problems[0].message, live.judged)}.${more}`,
  );
}

/** Null if the card is dismissed. */
export async function askForRace(app: App): Promise<RaceProgramme | null> {
  const { track, layout } = app.session;
  let entry = validEntry(readPreference('race', USUAL_ENTRY));
  let seed = newSeed();
  const notes = el('ul', 'race-notes');
  const showNotes = () =>
    setChildren(
      notes,
      verdictNote(app),
      ...hindrancesOf(track, entry.rivals).map((text) => el('li', 'warning', text)),
    );
  const setter =
    <Key extends keyof Entry>(key: Key) =>
    (value: Entry[Key]) => {
      entry = { ...entry, [key]: value };
      showNotes();
    };
  const counts = Array.from(
    { length: ENTRY_LIMITS.rivals[1] + 1 },
    (_, count) => [String(count), count] as const,
  );
  const skills = FIELD_SKILLS.map((skill) => [capitalised(skill), skill] as const);
  const classes = SPEED_CLASSES.map((name): [string, SpeedClass] => [name, name]);
  const body = [
    choices(
      'You',
      [
        ['Race', false],
        ['Watch', true],
      ],
      entry.watch,
      setter('watch'),
    ),
    choices('Rivals', counts, entry.rivals, setter('rivals')),
    choices('Skill', skills, entry.skill, setter('skill')),
    choices('Class', classes, entry.speedClass ?? layout.play.speedClass, (name) =>
      setter('speedClass')(name === layout.play.speedClass ? null : name),
    ),
    track.lap.closed && row('Laps', wholeField('Laps', ENTRY_LIMITS.laps, entry.laps, setter('laps'))),
    row(
      'Seed',
      wholeField('Seed', ENTRY_LIMITS.seed, seed, (value) => {
        seed = value;
      }),
      el('small', 'quiet', 'Picks the drivers'),
    ),
    notes,
    el('p', 'quiet', MODELLED),
  ];
  showNotes();
  const stop = app.refreshed.on(showNotes);
  const answer = showDialog({
    title: `Race on ${layout.name}`,
    body,
    choices: ['Cancel', 'Start'],
    className: 'race-card',
  });
  notes.closest('dialog')?.querySelector<HTMLElement>('input:checked')?.focus();
  const accepted = (await answer) === 'Start';
  stop();
  if (!accepted) return null;
  writePreference('race', entry);
  return programmeOf(entry, seed);
}
