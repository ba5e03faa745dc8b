import type { Attempt, Jump } from '../../../playtest/jumps/jumps.ts';
import { placeName } from '../../../playtest/wording.ts';
import { el } from '../../widgets/dom.ts';
import type { Result } from '../live.ts';
import { className, gridHead, gridRow, plusMinus, speedsThatWork, toneOf } from '../look.ts';
import type { Playtesting } from '../playtesting.ts';

const MOST_JUMPS_LISTED = 6;

/** A bar from the landing's lip, leftwards when short. `low` and `high` are the margins at the cell's ends. */
function marginBar(attempt: Attempt, low: number, high: number): HTMLElement {
  const percent = (units: number) => `${(100 * units) / (high - low)}%`;
  const bar = el('span', `margin-bar ${toneOf(attempt)}`);
  bar.style.setProperty('--lip', percent(-low));
  bar.style.setProperty('--from', percent(Math.min(0, attempt.margin) - low));
  bar.style.setProperty('--length', percent(Math.abs(attempt.margin)));
  return bar;
}

function marginTable(attempts: readonly Attempt[]): HTMLElement {
  const margins = attempts.map(({ margin }) => margin);
  const [low, high] = [Math.min(-1, ...margins), Math.max(1, ...margins)];
  const head = gridHead({
    Class: '',
    ' ': '',
    Margin: 'How far past the landing’s lip the arc comes down to its height',
    Speed: 'At take-off, in units a second',
    Needs: 'The take-off speeds that land',
  });
  const rows = attempts.map((attempt) => {
    const { speedClass, margin, takeOffSpeed, faults } = attempt;
    const fault = faults.find((each) => each !== 'short');
    const row = gridRow([
      className(speedClass),
      fault ? el('span', toneOf(attempt), fault) : marginBar(attempt, low, high),
      el('b', `margin ${toneOf(attempt)}`, plusMinus(margin, 1)),
      takeOffSpeed.toFixed(1),
      el('span', 'quiet', speedsThatWork(attempt)),
    ]);
    row.dataset.class = speedClass;
    return row;
  });
  return el('div', 'grid margins', head, ...rows);
}

function jumpSection(playtesting: Playtesting, { site, attempts }: Jump): HTMLElement {
  const show = () => playtesting.goTo(site);
  const fit = () => {
    playtesting.app.session.select({ nodes: [site.id] });
    playtesting.app.commands.run('playtest.fit-jump');
  };
  const faulty = attempts.some(({ faults }) => faults.length > 0);
  const { description } = playtesting.app.commands.get('playtest.fit-jump');
  return el(
    'section',
    'jump',
    el(
      'h3',
      {},
      el(
        'button',
        { className: 'link', title: 'Show the jump', onclick: show },
        `Jump at ${placeName(site)}`,
      ),
      faulty &&
        el('button', { className: 'button primary', title: description, onclick: fit }, 'Fit to Jump'),
    ),
    attempts.length > 0 ? marginTable(attempts) : el('p', 'quiet', 'No class gets to it.'),
  );
}

/** Of many jumps, those that are selected or faulty are listed. */
export function jumpSections(playtesting: Playtesting, { jumps }: Result): HTMLElement[] {
  const selected = playtesting.app.session.selection.nodes.at(-1);
  const interest = ({ site, attempts }: Jump) =>
    2 * Number(site.id === selected) + Number(attempts.some(({ faults }) => faults.length > 0));
  const listed = jumps.toSorted((a, b) => interest(b) - interest(a)).slice(0, MOST_JUMPS_LISTED);
  const sections = jumps
    .filter((jump) => listed.includes(jump))
    .map((jump) => jumpSection(playtesting, jump));
  if (jumps.length === listed.length) return sections;
  return [...sections, el('section', 'quiet', 'Select the lip of another jump to list it here.')];
}
