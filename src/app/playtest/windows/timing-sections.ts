// Times for the selected stretch, and for laps by other routes.

import { findRoute } from '../../../layout/lookup.ts';
import type { SpeedClass } from '../../../layout/modes.ts';
import { aligner, type Stretch, stretchHolding, timeStretch } from '../../../playtest/laps/compare.ts';
import { lapDistanceOf, lapOf } from '../../../playtest/laps/find-lap.ts';
import type { DetourReport } from '../../../playtest/reports.ts';
import { shownName } from '../../../track/route-names.ts';
import { tooltip } from '../../widgets/buttons.ts';
import { el } from '../../widgets/dom.ts';
import type { Result } from '../live.ts';
import { className, gridHead, gridRow, timeChange } from '../look.ts';
import type { Playtesting } from '../playtesting.ts';
import { showRoute } from '../show-route.ts';
import { failureLines } from './failure-lines.ts';

/** Of a larger selection, evenly spaced nodes are enough to find its ends to within a few spans. */
const MOST_NODES = 2000;

function selectedStretch({ app: { session } }: Playtesting, result: Result): Stretch | null {
  const { selectedNodes: all } = session;
  const { lapLength, closed } = result.survey;
  // A pit lane's distances run on past the line.
  const wrapped = (distance: number) => (closed ? distance % lapLength : distance);
  const stride = Math.ceil(all.length / MOST_NODES);
  const places = all.filter((_, order) => order % stride === 0 || order === all.length - 1);
  const distances = Float64Array.from(places, ({ route, nodeIndex }) =>
    wrapped(lapDistanceOf(result, route.id, nodeIndex)),
  );
  return stretchHolding(distances, lapLength, closed);
}

function stretchTable(
  { app, live: { reference } }: Playtesting,
  result: Result,
  stretch: Stretch,
): HTMLElement {
  const route = app.session.activeRoute?.id;
  const over = (laps: Result | null, speedClass: SpeedClass) => {
    const trace = lapOf(laps, speedClass, route)?.trace;
    if (!laps || !trace) return null;
    const align = aligner(result.survey, laps.survey);
    return timeStretch(trace, { from: align(stretch.from), to: align(stretch.to) });
  };
  const head = gridHead({
    Class: '',
    Time: 'Seconds',
    Change: 'Seconds',
    Speed: 'Slowest and fastest, in units a second',
    Load: 'The greatest, in multiples of the craft’s weight',
  });
  const rows = result.classes.map(({ speedClass }) => {
    const now = over(result, speedClass);
    if (!now) return gridRow([className(speedClass), el('b', 'error', 'fails')]);
    return gridRow([
      className(speedClass),
      el('b', {}, now.time.toFixed(2)),
      timeChange(now.time, over(reference, speedClass)?.time),
      [...new Set([now.slowest, now.fastest].map(Math.round))].join('–'),
      now.peakLoad.toFixed(1),
    ]);
  });
  return el('div', 'grid stretch', head, ...rows);
}

function bankButton({ app: { commands }, focus }: Playtesting): HTMLElement {
  const command = commands.get('playtest.bank');
  return el(
    'button',
    {
      className: 'button',
      title: tooltip(commands, command),
      disabled: !commands.isAvailable(command),
      onclick: () => commands.run(command.id),
    },
    `Bank for ${focus}`,
  );
}

function stretchSection(playtesting: Playtesting, result: Result): HTMLElement {
  // With an id, its button is not reused for a jump's when the list above it changes.
  const section = (title: string, content: HTMLElement) =>
    el('section', { id: 'selected-stretch' }, el('h3', {}, title, bankButton(playtesting)), content);
  const stretch = selectedStretch(playtesting, result);
  if (!stretch) return section('Selected stretch', el('p', 'quiet', 'Select two or more nodes to time it.'));
  const length = stretch.to - stretch.from + (stretch.to < stretch.from ? result.survey.lapLength : 0);
  return section(`Selected ${length.toFixed(0)} units`, stretchTable(playtesting, result, stretch));
}

/** The chosen class's time, and under it what stops any class. */
function detourRows(
  playtesting: Playtesting,
  result: Result,
  { id, route, classes }: DetourReport,
): HTMLElement[] {
  const { app, focus, live } = playtesting;
  const lap = lapOf(result, focus, id);
  const before = live.reference?.detours.some((detour) => detour.id === id)
    ? lapOf(live.reference, focus, id)
    : undefined;
  const row = gridRow(
    [
      `Route ${route}`,
      el('b', lap?.finished ? '' : 'warning', lap?.lapTime?.toFixed(2) ?? 'fails'),
      timeChange(lap?.lapTime, before?.lapTime),
      timeChange(lap?.lapTime, lapOf(result, focus)?.lapTime),
      el('span', lap?.wallHits ? 'warning' : 'faint', `${lap?.wallHits ?? 0}`),
    ],
    () => showRoute(app, id),
  );
  row.title = 'Show the route';
  // The row has no room for it.
  const name = shownName(findRoute(app.session.layout, id));
  return [
    row,
    ...(name ? [el('p', 'route-name quiet', name)] : []),
    ...failureLines(playtesting, result.layout, classes),
  ];
}

export function timingSections(playtesting: Playtesting, result: Result): HTMLElement[] {
  const sections = [stretchSection(playtesting, result)];
  if (result.detours.length === 0) return sections;
  const head = gridHead({
    'By way of': '',
    [result.survey.closed ? 'Lap' : 'Time']: 'Seconds',
    Change: 'Seconds',
    Costs: 'Seconds more than by the usual way',
    Hits: 'Wall hits, from the start to the finish',
  });
  const rows = result.detours
    .toSorted((a, b) => a.route - b.route)
    .flatMap((detour) => detourRows(playtesting, result, detour));
  return [
    ...sections,
    el(
      'section',
      {},
      el('h3', {}, `Other routes, in ${playtesting.focus}`),
      el('div', 'grid detours', head, ...rows),
    ),
  ];
}
