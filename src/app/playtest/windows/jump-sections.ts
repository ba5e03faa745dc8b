import type { Layout } from '../../../layout/layout.ts';
import { isSound, JUMP_FAULTS, needsPad } from '../../../playtest/jumps/jump-report.ts';
import {
  complaintsOf,
  describeExcess,
  describeFault,
  describeNeed,
  remarkOn,
  showsMargin,
} from '../../../playtest/jumps/jump-wording.ts';
import {
  type Attempt,
  allAttempts,
  type Jump,
  padlessOf,
  worstGradeOf,
} from '../../../playtest/jumps/jumps.ts';
import { placeName } from '../../../playtest/wording.ts';
import { el } from '../../widgets/dom.ts';
import type { Result } from '../live.ts';
import {
  CLASS_COLOURS,
  className,
  gridHead,
  gridRow,
  plusMinus,
  speedsThatWork,
  swatch,
  toneOf,
} from '../look.ts';
import type { Playtesting } from '../playtesting.ts';

const MOST_JUMPS_LISTED = 6;

/** Gives the routes that a text mentions their names. */
type Named = (text: string) => string;

/** A bar from the landing's lip, leftwards when short. `low` and `high` are the margins at the cell's ends. */
function marginBar(attempt: Attempt, low: number, high: number): HTMLElement {
  const percent = (units: number) => `${(100 * units) / (high - low)}%`;
  const bar = el('span', `margin-bar ${toneOf(attempt)}`);
  bar.style.setProperty('--lip', percent(-low));
  bar.style.setProperty('--from', percent(Math.min(0, attempt.margin) - low));
  bar.style.setProperty('--length', percent(Math.abs(attempt.margin)));
  return bar;
}

function marginTable(attempts: readonly Attempt[], named: Named): HTMLElement {
  const margins = attempts.filter(showsMargin).map(({ margin }) => margin);
  const [low, high] = [Math.min(-1, ...margins), Math.max(1, ...margins)];
  const head = gridHead({
    Class: '',
    ' ': '',
    Margin: 'How far past the landing’s lip the arc comes down to its height',
    Speed: 'At take-off, in units a second',
    Needs: 'The take-off speeds that land',
  });
  const rows = attempts.map((attempt) => {
    const { speedClass, margin, takeOffSpeed, faults, pullUp } = attempt;
    const tone = toneOf(attempt);
    // The bar shows that a flight is short, and a word shows anything else.
    const word = pullUp
      ? 'pull-up'
      : (faults.find((each) => each !== 'short') ?? (needsPad(attempt) && 'needs pad'));
    const row = gridRow([
      className(speedClass),
      word
        ? el('span', { className: `remark ${tone}`, title: named(remarkOn(attempt)) }, word)
        : marginBar(attempt, low, high),
      el('b', `margin ${tone}`, showsMargin(attempt) ? plusMinus(margin, 1) : ''),
      takeOffSpeed.toFixed(1),
      el('span', 'quiet', speedsThatWork(attempt)),
    ]);
    row.dataset.class = speedClass;
    return row;
  });
  return el('div', 'grid margins', head, ...rows);
}

/** In words, what the table has no room for: a pull-up, an obstacle or a spoiled take-off. */
function notes(attempts: readonly Attempt[], named: Named): HTMLElement[] {
  const unusual = attempts.filter(({ pullUp, obstacle, handicap }) => pullUp || obstacle || handicap);
  const faults = JUMP_FAULTS.map((fault) =>
    describeFault(
      fault,
      unusual.filter((attempt) => complaintsOf(attempt)[0] === fault),
    ),
  );
  return faults.filter(Boolean).map((text) => el('p', 'jump-note quiet', named(`${text}.`)));
}

/** What comes of missing the pads before the jump, if any were taken. */
function padNotes(attempts: readonly Attempt[], named: Named): HTMLElement[] {
  const padless = padlessOf(attempts);
  if (padless.length === 0) return [];
  const margins = padless.map((attempt) =>
    el(
      'span',
      { className: toneOf(attempt), title: named(`${attempt.speedClass} ${remarkOn(attempt)}`) },
      swatch(CLASS_COLOURS[attempt.speedClass]),
      showsMargin(attempt) ? plusMinus(attempt.margin, 1) : 'hits',
    ),
  );
  const needing = attempts.filter(needsPad);
  const spoiled = attempts.filter(({ faults }) => faults.length > 0);
  const texts = [needing.length > 0 && describeNeed(needing), describeExcess(spoiled)].filter(Boolean);
  return [
    el('p', 'jump-note padless', el('span', 'quiet', 'Margins with the pads missed'), ...margins),
    ...texts.map((text) => el('p', 'jump-note warning', `${text}.`)),
  ];
}

const oneWay = (attempts: readonly Attempt[], named: Named) => [
  marginTable(attempts, named),
  ...notes(attempts, named),
  ...padNotes(attempts, named),
];

function figures({ attempts, otherWays = [] }: Jump, named: Named): HTMLElement[] {
  if (attempts.length === 0) return [el('p', 'quiet', 'No class gets to it.')];
  if (attempts.every(({ carriedOver }) => carriedOver)) {
    return [el('p', 'quiet', 'It is part of the flight from the jump before.')];
  }
  return [
    ...oneWay(attempts, named),
    ...otherWays.flatMap((way) => [
      el('p', 'jump-note', named(`Coming by route ${way.route}`)),
      ...oneWay(way.attempts, named),
    ]),
  ];
}

function jumpSection(playtesting: Playtesting, flown: Layout, jump: Jump): HTMLElement {
  const { site } = jump;
  const named = (text: string) => playtesting.named(text, flown);
  const show = () => playtesting.goTo(site, flown);
  const { session, commands } = playtesting.app;
  const fitButton = (id: string, className: string) => {
    const { title, description } = commands.get(id);
    const onclick = () => {
      if (!playtesting.locate(site, flown)) return;
      session.select({ nodes: [site.id] });
      commands.run(id);
    };
    return el('button', { className, title: description, onclick }, title);
  };
  const faulty = allAttempts(jump).some((attempt) => !isSound(attempt) && !attempt.carriedOver);
  return el(
    'section',
    'jump',
    el(
      'h3',
      {},
      el(
        'button',
        { className: 'link', title: 'Show the jump', onclick: show },
        named(`Jump at ${placeName(site)}`),
      ),
    ),
    ...figures(jump, named),
    faulty &&
      el(
        'div',
        'button-row fits',
        fitButton('playtest.fit-jump', 'button primary'),
        fitButton('playtest.fit-jump-zone', 'button'),
      ),
  );
}

/** Of many jumps, those that are selected or faulty are listed. */
export function jumpSections(playtesting: Playtesting, { layout, jumps }: Result): HTMLElement[] {
  const selected = playtesting.app.session.selection.nodes.at(-1);
  const interest = (jump: Jump) => (jump.site.id === selected ? Number.MAX_VALUE : worstGradeOf(jump));
  const listed = jumps.toSorted((a, b) => interest(b) - interest(a)).slice(0, MOST_JUMPS_LISTED);
  const sections = jumps
    .filter((jump) => listed.includes(jump))
    .map((jump) => jumpSection(playtesting, layout, jump));
  if (jumps.length === listed.length) return sections;
  return [...sections, el('section', 'quiet', 'Select the lip of another jump to list it here.')];
}
