// Each class's lap and what the last edit did to it, then the jumps and the timings.

import { lapOf } from '../../../playtest/laps/find-lap.ts';
import type { LapReport } from '../../../playtest/reports.ts';
import { namesOf } from '../../../playtest/wording.ts';
import { routeNamesKey } from '../../../track/route-names.ts';
import { commandButton } from '../../widgets/buttons.ts';
import { el, setChildren, setChoice, setText } from '../../widgets/dom.ts';
import type { Result } from '../live.ts';
import { className, fillSelect, gridHead, gridRow, MEASURES, type Measure, timeChange } from '../look.ts';
import { type Playtesting, whenChanged } from '../playtesting.ts';
import { awaitsAsking, excuseOf, showStanding } from '../standing.ts';
import { failureLines } from './failure-lines.ts';
import { jumpSections } from './jump-sections.ts';
import { timingSections } from './timing-sections.ts';

const hasTrack = (result: Result | null): result is Result =>
  result !== null && result.classes[0].failure?.cause !== 'no-track';

function titleOf({ live: { result }, standing }: Playtesting): string {
  if (standing.unflown === 'empty') return 'No track yet';
  if (standing.unflown) return standing.notFlown;
  if (!hasTrack(result)) return 'No class can start';
  const failing = result.classes.filter(({ finished }) => !finished).map(({ speedClass }) => speedClass);
  const goal = result.survey.closed ? 'round' : 'to the end';
  if (failing.length === 0) return `Every class gets ${goal}`;
  if (failing.length === result.classes.length) return `No class gets ${goal}`;
  return `${namesOf(failing)} ${failing.length > 1 ? 'do' : 'does'} not get ${goal}`;
}

/** Says so if the laps that changes are measured from are not the ones that were first flown. */
function caveatOf({ live: { baseline, comparison } }: Playtesting): string {
  const earlier = baseline ? 'The baseline' : 'The earlier layout';
  const caveats = {
    start: `${earlier} is flown again from this start line, so only the track counts.`,
    direction: `${earlier} is flown again in this direction, so only the track counts.`,
    'no-start': `${earlier} cannot be flown from this start line, so nothing is compared.`,
    open: 'A circuit is not compared with an open track.',
    trouble: `${earlier} could not be flown, so nothing is compared.`,
  };
  return comparison.caveat ? caveats[comparison.caveat] : '';
}

function classRow(playtesting: Playtesting, lap: LapReport, padded: boolean): HTMLElement {
  const { speedClass, lapTime, wallHits, airTime, pads } = lap;
  const before = lapOf(playtesting.live.reference, speedClass);
  const mended = before && !before.finished && lap.finished;
  const row = gridRow(
    [
      className(speedClass),
      el('b', lapTime === null ? 'error' : '', lapTime?.toFixed(2) ?? 'fails'),
      mended ? el('span', 'good', 'fixed') : timeChange(lapTime, before?.lapTime),
      el('span', wallHits > 0 ? 'warning' : 'faint', `${wallHits}`),
      el('span', airTime >= 0.05 ? '' : 'faint', airTime.toFixed(1)),
      ...(padded ? [el('span', pads ? '' : 'faint', `${pads}`)] : []),
    ],
    () => playtesting.focusOn(speedClass),
  );
  row.ariaPressed = String(speedClass === playtesting.focus);
  row.dataset.class = speedClass;
  return row;
}

function lapTable(playtesting: Playtesting, result: Result): HTMLElement[] {
  const padded = result.classes.some(({ pads }) => pads);
  const head = gridHead({
    Class: 'Choose the class to colour, plot and bank for',
    [result.survey.closed ? 'Lap' : 'Time']: 'Seconds, from rest on the line',
    Change: `Seconds, since the ${playtesting.live.baseline ? 'pinned baseline' : 'last edit'}`,
    Hits: 'Wall hits',
    Air: 'Seconds in the air',
    ...(padded && { Pads: 'Speed pads taken' }),
  });
  const rows = result.classes.map((lap) => classRow(playtesting, lap, padded));
  return [
    el('div', `grid laps${padded ? ' padded' : ''}`, head, ...rows),
    ...failureLines(playtesting, result.layout, result.classes),
  ];
}

function displayControls(playtesting: Playtesting): { element: HTMLElement; colour: HTMLSelectElement } {
  const button = (id: string, label: string) => commandButton(playtesting.app, `playtest.${id}`, { label });
  const colour = el('select', { ariaLabel: 'Colour the track by' });
  fillSelect(colour, [
    ['', 'Own colours'],
    ...MEASURES.map((name) => [name, `Colour by ${name.toLowerCase()}`] as const),
  ]);
  colour.onchange = () => playtesting.set({ colour: (colour.value as Measure) || null });
  const element = el(
    'footer',
    {},
    el(
      'div',
      'button-row',
      button('arcs', 'Arcs'),
      button('pins', 'Pins'),
      button('line', 'Line'),
      button('craft', 'Craft'),
    ),
    el(
      'div',
      'button-row',
      colour,
      commandButton(playtesting.app, 'window.plots', { label: 'Plots' }),
      commandButton(playtesting.app, 'window.tuning', { label: 'Tuning' }),
    ),
  );
  return { element, colour };
}

export function mount(playtesting: Playtesting, body: HTMLElement): () => void {
  const { app, live } = playtesting;
  const [title, conditions, excuse] = [
    el('h2', { role: 'status' }),
    el('span', 'quiet'),
    el('p', 'quiet excuse'),
  ];
  const tally = el('button', {
    className: 'toned tally',
    title: 'Show the problems',
    onclick: () => app.commands.run('window.problems'),
  });
  const flyNow = commandButton(app, 'playtest.now');
  const header = el('header', {}, title, el('p', 'conditions', conditions, tally), excuse, flyNow);
  const [since, caveat] = [el('span', 'quiet'), el('p', 'quiet caveat')];
  const compare = el('div', 'compare', since, commandButton(app, 'playtest.pin', { label: 'Pin Baseline' }));
  const [laps, details] = [el('div', 'results'), el('div', 'results')];
  const { element: footer, colour } = displayControls(playtesting);
  body.append(el('div', 'scrolling', header, laps, compare, caveat, details), footer);
  const updateTables = whenChanged(
    () => [
      live.result,
      live.reference,
      live.baseline,
      playtesting.focus,
      app.session.selection,
      app.commands.mode,
      routeNamesKey(app.session.layout),
    ],
    () => {
      const { result } = live;
      setChildren(laps, ...(hasTrack(result) ? lapTable(playtesting, result) : []));
      setChildren(
        details,
        ...(hasTrack(result)
          ? [...jumpSections(playtesting, result), ...timingSections(playtesting, result)]
          : []),
      );
    },
  );
  return () => {
    const { standing } = playtesting;
    const { ship, physics, speedMode, hyperspeed } = app.session.layout.play;
    const { errors, warnings } = live.verdict;
    setText(title, titleOf(playtesting));
    setText(tally, errors + warnings > 0 ? standing.headline : '');
    // A line more for each slow run would make the table hop.
    const flying = standing.unflown === 'flying';
    setText(excuse, flying ? '' : excuseOf(standing, live));
    for (const element of [title, tally]) showStanding(element, standing);
    // "Every class gets round" is neither good news nor bad while something else is wrong.
    const fails = !standing.unflown && live.result?.classes.some(({ finished }) => !finished);
    title.classList.toggle('toned', errors + warnings === 0 || fails === true);
    const settings = [ship.name, physics, speedMode !== 'Normal' && speedMode, hyperspeed && 'Hyperspeed'];
    setText(conditions, flying ? 'Flying…' : settings.filter(Boolean).join(' · '));
    setText(since, `Changes since ${live.baseline ? 'the baseline' : 'the last edit'}`);
    flyNow.hidden = !awaitsAsking(standing);
    compare.hidden = !hasTrack(live.result) && !live.baseline;
    setText(caveat, hasTrack(live.result) ? caveatOf(playtesting) : '');
    setChoice(colour, playtesting.settings.colour ?? '');
    for (const element of [laps, details]) element.classList.toggle('outdated', standing.oldLaps);
    updateTables();
  };
}
