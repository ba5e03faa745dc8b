// Each class's lap and what the last edit did to it, then the jumps and the timings.

import { lapOf } from '../../../playtest/laps/find-lap.ts';
import type { LapReport } from '../../../playtest/reports.ts';
import { describeFailure, namesOf } from '../../../playtest/wording.ts';
import { commandButton } from '../../widgets/buttons.ts';
import { el, setChildren, setChoice, setText } from '../../widgets/dom.ts';
import type { Result } from '../live.ts';
import { className, fillSelect, gridHead, gridRow, MEASURES, type Measure, timeChange } from '../look.ts';
import { type Playtesting, whenChanged } from '../playtesting.ts';
import { jumpSections } from './jump-sections.ts';
import { timingSections } from './timing-sections.ts';

const hasTrack = (result: Result | null): result is Result =>
  result !== null && result.classes[0].failure?.cause !== 'no-track';

function verdictOf({ live }: Playtesting): { text: string; tone: string } {
  const { result, trouble, busy } = live;
  if (trouble) return { text: `The playtest stopped: ${trouble}`, tone: 'error' };
  if (!result)
    return { text: busy ? 'Flying all five classes…' : 'This layout has not been flown', tone: 'quiet' };
  if (!hasTrack(result))
    return { text: 'Draw some track, and all five classes fly it after every edit', tone: 'quiet' };
  const failing = result.classes.filter(({ finished }) => !finished).map(({ speedClass }) => speedClass);
  const goal = result.survey.closed ? 'round' : 'to the end';
  if (failing.length === 0) return { text: `Every class gets ${goal}`, tone: 'good' };
  if (failing.length === result.classes.length) return { text: `No class gets ${goal}`, tone: 'error' };
  return { text: `${namesOf(failing)} ${failing.length > 1 ? 'do' : 'does'} not get ${goal}`, tone: 'error' };
}

function classRow(playtesting: Playtesting, lap: LapReport): HTMLElement {
  const { speedClass, lapTime, wallHits, airTime } = lap;
  const before = lapOf(playtesting.live.reference, speedClass);
  const mended = before && !before.finished && lap.finished;
  const row = gridRow(
    [
      className(speedClass),
      el('b', lapTime === null ? 'error' : '', lapTime?.toFixed(2) ?? 'fails'),
      mended ? el('span', 'good', 'fixed') : timeChange(lapTime, before?.lapTime),
      el('span', wallHits > 0 ? 'warning' : 'faint', `${wallHits}`),
      el('span', airTime >= 0.05 ? '' : 'faint', airTime.toFixed(1)),
    ],
    () => playtesting.focusOn(speedClass),
  );
  row.ariaPressed = String(speedClass === playtesting.focus);
  row.dataset.class = speedClass;
  return row;
}

/** Classes that fail alike share a line. */
function failureLines(playtesting: Playtesting, { classes }: Result): HTMLElement[] {
  const lines = new Map<string, LapReport[]>();
  for (const lap of classes) {
    const text = lap.failure && describeFailure(lap.failure);
    if (text) lines.set(text, [...(lines.get(text) ?? []), lap]);
  }
  return Array.from(lines, ([text, laps]) => {
    const names = laps.length === classes.length ? 'All' : laps.map((lap) => lap.speedClass).join(', ');
    const onclick = () => laps[0].failure && playtesting.goTo(laps[0].failure);
    return el(
      'button',
      { className: 'failure', title: 'Show the place', onclick },
      el('b', {}, `${names}: `),
      text.toLowerCase(),
    );
  });
}

function lapTable(playtesting: Playtesting, result: Result): HTMLElement[] {
  const head = gridHead({
    Class: 'Choose the class to colour, plot and bank for',
    Lap: 'Seconds, from rest on the line',
    Change: `Seconds, since the ${playtesting.live.baseline ? 'pinned baseline' : 'last edit'}`,
    Hits: 'Wall hits',
    Air: 'Seconds in the air',
  });
  const rows = result.classes.map((lap) => classRow(playtesting, lap));
  return [el('div', 'grid laps', head, ...rows), ...failureLines(playtesting, result)];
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
  const [verdict, conditions] = [el('h2', { role: 'status' }), el('p', 'quiet')];
  const flyNow = commandButton(app, 'playtest.now');
  const since = el('span', 'quiet');
  const compare = el('div', 'compare', since, commandButton(app, 'playtest.pin', { label: 'Pin Baseline' }));
  const [laps, details] = [el('div'), el('div')];
  const { element: footer, colour } = displayControls(playtesting);
  body.append(
    el('div', 'scrolling', el('header', {}, verdict, conditions, flyNow), laps, compare, details),
    footer,
  );
  const updateTables = whenChanged(
    () => [live.result, live.reference, playtesting.focus, app.session.selection.nodes, app.commands.mode],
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
    const { text, tone } = verdictOf(playtesting);
    const { ship, physics, speedMode, hyperspeed } = app.session.layout.play;
    setText(verdict, text);
    if (verdict.className !== tone) verdict.className = tone;
    setText(
      conditions,
      [ship.name, physics, speedMode !== 'Normal' && speedMode, hyperspeed && 'Hyperspeed']
        .filter(Boolean)
        .join(' · '),
    );
    setText(since, `Changes since ${live.baseline ? 'the baseline' : 'the last edit'}`);
    flyNow.hidden = live.busy || live.current;
    compare.hidden = !hasTrack(live.result);
    setChoice(colour, playtesting.settings.colour ?? '');
    body.classList.toggle('outdated', live.slow);
    updateTables();
  };
}
