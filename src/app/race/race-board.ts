import { liveryOf } from '../../play/liveries.ts';
import type { RaceSession } from '../../play/race/race-session.ts';
import { describeEntrant, describeStanding, raceHeadline } from '../../play/race/race-wording.ts';
import { describeDriver, formatTime } from '../../play/wording.ts';
import { MOST_RIVALS } from '../../sim/field/entrants.ts';
import type { Racer } from '../../sim/field/racer.ts';
import type { App } from '../app.ts';
import { keyHint } from '../commands/key-hint.ts';
import { type Board, labelled } from '../play/hud/board.ts';
import type { Minimap } from '../play/hud/minimap.ts';
import { asIs, Readout } from '../play/hud/readout.ts';
import { el } from '../widgets/dom.ts';
import { Results } from './results.ts';
import { Swatch } from './swatch.ts';

/** While the order holds, gaps are read at one refresh in this many: their hundredths would be a blur, and cost layout. */
const GAP_REFRESHES = 4;

/** So many out of so many. */
class Count {
  private readonly count: Readout<number>;
  private readonly total = new Readout<number>('hud-out-of', (total) => `/${total}`);
  readonly element: HTMLElement;

  constructor(className: string) {
    this.count = new Readout<number>(className, String);
    this.element = el('span', {}, this.count.element, this.total.element);
  }

  show(count: number, total: number): void {
    this.count.show(count);
    this.total.show(total);
  }
}

/** One place in the list, and whoever holds it. */
class Position {
  private readonly swatch = new Swatch();
  private readonly entrant = new Readout('race-entrant', asIs);
  private readonly standing = new Readout('race-standing', asIs, (text: string) =>
    /^[A-Z]+$/.test(text) ? text : '',
  );
  readonly element: HTMLElement;
  private racer: Racer | undefined | null = null;
  private followed = false;

  constructor(
    private readonly session: RaceSession,
    private readonly index: number,
  ) {
    this.element = el(
      'button',
      { className: 'race-position', tabIndex: -1, onclick: () => session.follow(session.field.order[index]) },
      el('b', {}, String(index + 1)),
      this.swatch.element,
      this.entrant.element,
      this.standing.element,
    );
  }

  /** Whether another craft has taken the place, or is followed, since the last refresh. */
  get outdated(): boolean {
    const { field, followed } = this.session;
    return field.order[this.index] !== this.racer || this.followed !== (this.racer === followed);
  }

  refresh(): void {
    const { element, session } = this;
    const racer: Racer | undefined = session.field.order[this.index];
    this.racer = racer;
    this.followed = racer === session.followed;
    element.toggleAttribute('hidden', !racer);
    element.classList.toggle('followed', this.followed);
    if (!racer) return;
    this.swatch.show(racer);
    this.entrant.show(describeEntrant(racer.entrant, session));
    this.standing.show(describeStanding(racer, session));
  }
}

/** A race's part of the HUD: the followed craft's place and lap, everyone's positions, and the results. */
export class RaceBoard implements Board {
  private readonly place = new Count('hud-place');
  private readonly lap = new Count('hud-lap');
  private readonly time = new Readout('hud-time', formatTime);
  private readonly seed = new Readout('race-note race-seed', (crafts: number) => {
    const { order } = this.session.programme;
    const rivals = crafts > 1 ? 'Modelled rivals' : 'No rivals';
    return order ? `${rivals} · seed ${order.seed}` : rivals;
  });
  private readonly keys = new Readout('race-note race-keys', asIs);
  private readonly lapCell = labelled('Lap', this.lap, 'hud-cell');
  private readonly positions: readonly Position[];
  private readonly results: Results;
  readonly corner: HTMLElement;
  readonly sheet: HTMLElement;
  private available = '';
  private refreshes = 0;

  constructor(
    private readonly app: App,
    readonly session: RaceSession,
  ) {
    this.positions = Array.from({ length: MOST_RIVALS + 1 }, (_, index) => new Position(session, index));
    this.results = new Results(app, session);
    this.sheet = this.results.element;
    this.corner = el(
      'div',
      'hud-timing race-board',
      el(
        'div',
        'hud-plate hud-clock',
        labelled('Place', this.place, 'hud-cell'),
        this.lapCell,
        labelled('Time', this.time, 'hud-cell'),
      ),
      el(
        'div',
        'race-positions',
        ...this.positions.map(({ element }) => element),
        this.seed.element,
        this.keys.element,
      ),
    );
  }

  get headline(): string {
    return raceHeadline(this.session);
  }

  get driver(): string {
    const { session } = this;
    const { followed, person, watching } = session;
    if (followed === person) return person.racing || watching ? describeDriver(session) : '';
    return `${watching ? 'Replay' : 'Watching'}: ${liveryOf(followed).name}, ${followed.entrant}`;
  }

  get energy(): number {
    const { card, sim } = this.session.followed;
    // One that coasts on into the pit is still out.
    return card.status === 'out' ? 0 : sim.tally.energy;
  }

  refresh(map: Minimap): void {
    const { session } = this;
    const { field, followed, stage } = session;
    this.place.show(field.order.indexOf(followed) + 1, field.racers.length);
    this.lap.show(followed.lap, field.laps);
    this.lapCell.toggleAttribute('hidden', !field.track.lap.closed);
    this.time.show(followed.card.time);
    this.seed.show(field.racers.length);
    const due = this.refreshes++ % GAP_REFRESHES === 0 || session.phase !== 'flying';
    if (due || this.positions.some(({ outdated }) => outdated)) this.refreshPositions();
    for (let i = 0; i < this.positions.length; i++) {
      const racer: Racer | undefined = field.racers[i];
      const drawing = racer && stage.drawingOf(racer);
      map.mark(
        i,
        racer === followed ? 'craft' : 'rival',
        drawing?.opacity ? drawing : null,
        racer && liveryOf(racer).colour,
      );
    }
    this.results.refresh();
    this.noticeCommands();
  }

  /** All at once, so that the gaps are of one moment. */
  private refreshPositions(): void {
    for (const position of this.positions) position.refresh();
    this.keys.show(this.session.driving ? '' : this.describeKeys());
  }

  private describeKeys(): string {
    const { commands } = this.app;
    const [next, previous, skip] = ['next', 'previous', 'skip'].map((id) =>
      keyHint(commands, commands.get(`race.${id}`)),
    );
    const follow = [next, previous].filter(Boolean).join(' or ');
    return [follow && `${follow}: other craft`, skip && `${skip}: skip`].filter(Boolean).join(' · ');
  }

  /** Buttons and menus follow what the race allows, which changes with no command. */
  private noticeCommands(): void {
    const { driving, canSkip, seated } = this.session;
    const available = `${driving} ${canSkip} ${seated}`;
    if (available !== this.available) this.app.refresh();
    this.available = available;
  }
}
