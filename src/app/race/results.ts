// The results, which fill in as the others finish. They are no dialog, since a race waits under one.

import type { RaceSession } from '../../play/race/race-session.ts';
import { commandOf, describeOutcome, describeRace, resultRows } from '../../play/race/race-wording.ts';
import type { Racer } from '../../sim/field/racer.ts';
import type { App } from '../app.ts';
import { keyHint } from '../commands/key-hint.ts';
import { el, setChildren } from '../widgets/dom.ts';
import { Swatch } from './swatch.ts';

const BUTTONS = {
  'race.skip': 'Skip to the End',
  'race.again': 'Race Again',
  'play.watch-replay': 'Watch Replay',
  'play.save-replay': 'Save Replay…',
  'play.leave': 'Edit',
};

const CAVEAT = 'Rivals are modelled players, and another seed may give another order.';

/** A line must not break within an option. */
const asCode = (command: string) =>
  el('code', {}, ...command.split(/(?<= )(?=--)/).map((part) => el('span', {}, part)));

export class Results {
  readonly element = el('section', {
    id: 'race-results',
    className: 'card',
    ariaLabel: 'Results',
    hidden: true,
  });
  /** The text that is on show. */
  private shown = '';

  constructor(
    private readonly app: App,
    private readonly session: RaceSession,
  ) {}

  refresh(): void {
    const { element, session } = this;
    const { decided, skipping, field } = session;
    element.toggleAttribute('hidden', !decided && !skipping);
    if (element.hidden) return;
    element.classList.toggle('final', session.run.done);
    const [title, about, rows] = [describeOutcome(session), describeRace(session), resultRows(session)];
    const buttons = Object.entries(BUTTONS).filter(([id]) =>
      this.app.commands.isAvailable(this.app.commands.get(id)),
    );
    const text = JSON.stringify([title, about, rows, buttons, session.followed.index]);
    if (text === this.shown) return;
    this.shown = text;
    const command = commandOf(session);
    setChildren(
      element,
      el('header', {}, el('h2', {}, title), el('span', 'quiet', about)),
      el(
        'table',
        {},
        el('thead', {}, el('tr', {}, ...Object.keys(rows[0]).map((heading) => el('th', {}, heading)))),
        el('tbody', {}, ...rows.map((cells, place) => this.row(field.order[place], cells))),
      ),
      el('p', 'quiet', CAVEAT),
      command && el('p', 'quiet', 'The same race, from the saved layout:', asCode(command)),
      el('footer', {}, ...buttons.map(([id, label], index) => this.button(id, label, index === 0))),
    );
  }

  private row(racer: Racer, cells: Record<string, string | number>): HTMLElement {
    const { session } = this;
    const row = el('tr', racer.card.status, ...Object.values(cells).map((value) => el('td', {}, `${value}`)));
    row.classList.toggle('followed', racer === session.followed);
    row.cells[1].prepend(new Swatch().show(racer).element);
    return row;
  }

  private button(id: string, label: string, isMain: boolean): HTMLElement {
    const { commands } = this.app;
    const key = keyHint(commands, commands.get(id));
    const className = isMain ? 'button primary' : 'button';
    // The id keeps a click that has begun on its own button, when another goes.
    return el(
      'button',
      { id: `results-${id}`, className, onclick: () => commands.run(id) },
      el('span', {}, label),
      key && el('kbd', {}, key),
    );
  }
}
