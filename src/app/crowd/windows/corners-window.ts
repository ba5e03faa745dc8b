// The corners' table: what each is, what it does to each skill, what the last edit changed, and why it catches people.
import { type CornerChange, cornerChanges } from '../../../playtest/crowd/comparison.ts';
import { ONLY_A_MODEL } from '../../../playtest/crowd/reading-words.ts';
import type { CornerReport, CrowdReport } from '../../../playtest/crowd/reports.ts';
import { SKILLS } from '../../../sim/drivers/players/skills.ts';
import { className } from '../../playtest/look.ts';
import type { Playtesting } from '../../playtest/playtesting.ts';
import { commandButton } from '../../widgets/buttons.ts';
import { el, setChildren, setText } from '../../widgets/dom.ts';
import { iconButton } from '../../widgets/icons.ts';
import type { ToolWindow } from '../../widgets/tool-windows.ts';
import { pairOf } from '../changes.ts';
import { followCrowd } from '../follow.ts';
import type { LiveCrowd } from '../live-crowd.ts';
import { severitiesOf } from '../severity.ts';
import { changeMark, fallsElsewhere, figure, percent, progressOf, sinceWhen } from '../wording.ts';
import { CornerActions } from './corner-actions.ts';
import { cornerBadge, flightButtons, skillName, stepThroughRows } from './parts.ts';

type Figure = 'angle' | 'radius' | 'width' | 'entrySpeed' | 'leastSpeed' | 'braking' | 'sightSeconds';

/** Those that are `drawn` have no noise, so any difference from the baseline is a change. */
const COLUMNS: readonly { key: Figure; heading: string; about: string; digits: number; drawn?: true }[] = [
  { key: 'angle', heading: 'Angle', about: 'Degrees turned', digits: 0, drawn: true },
  { key: 'radius', heading: 'Radius', about: 'Of the centre line, at its tightest', digits: 0, drawn: true },
  { key: 'width', heading: 'Width', about: 'Of the floor, at its narrowest', digits: 1, drawn: true },
  { key: 'entrySpeed', heading: 'Entry', about: 'A regular’s speed on the way in', digits: 1 },
  { key: 'leastSpeed', heading: 'Least', about: 'A regular’s least speed', digits: 1 },
  { key: 'braking', heading: 'Brake', about: 'Units for which a regular brakes before the apex', digits: 0 },
  {
    key: 'sightSeconds',
    heading: 'Sight',
    about: 'Seconds for which a regular has the apex in sight',
    digits: 1,
  },
];

function head(): HTMLElement {
  const cell = (text: string, title: string) => el('span', { title }, text);
  return el(
    'div',
    'corner-head',
    el(
      'div',
      'corner-cells',
      el('span', 'corner-name', 'Corner'),
      ...COLUMNS.map(({ heading, about }) => cell(heading, about)),
      ...SKILLS.map((skill) =>
        el(
          'span',
          'corner-skill',
          skillName(skill),
          cell('Hits', 'Wall hits a lap'),
          cell('Lost', 'Seconds lost to the autopilot'),
        ),
      ),
    ),
  );
}

function figureCells(corner: CornerReport, before: CornerReport | undefined): HTMLElement[] {
  return COLUMNS.map(({ key, digits, drawn }) => {
    const [now, was] = [corner, before ?? corner].map((each) => figure(each[key], digits));
    const cell = el('span', now === was ? {} : { title: `Was ${was}` }, key === 'angle' ? `${now}°` : now);
    cell.classList.toggle('edited', drawn === true && now !== was);
    cell.dataset.figure = key;
    return cell;
  });
}

function skillCells({ skills }: CornerReport, change: CornerChange | null | undefined): HTMLElement[] {
  return skills.map(({ skill, wallHits, timeLost, reached }, i) => {
    const mean = (kind: string, value: number) =>
      el('span', value < 0.05 ? `${kind} faint` : kind, figure(reached > 0 ? value : null, 1));
    const cell = el(
      'span',
      'corner-skill',
      mean('hits', wallHits),
      mean('lost', timeLost),
      changeMark(change?.skills[i].wallHits, 1),
      changeMark(change?.skills[i].timeLost, 1),
    );
    cell.dataset.skill = skill;
    if (reached < 1) cell.title = `${percent(reached)} got this far`;
    return cell;
  });
}

/** With these, the corners' hits add up to the laps'. */
function elsewhereRow(report: CrowdReport): HTMLElement {
  const cells = report.elsewhere.map(({ wallHits }) =>
    el('span', 'corner-skill', el('span', wallHits < 0.05 ? 'faint' : '', figure(wallHits, 1))),
  );
  const name = el('span', 'corner-name quiet', 'Elsewhere');
  return el(
    'div',
    { id: 'between-corners', className: 'corner-row' },
    el('div', 'corner-cells', name, ...cells, el('span', 'why', fallsElsewhere(report))),
  );
}

function rowsOf(
  actions: CornerActions,
  report: CrowdReport,
  labels: readonly string[],
  changes: readonly (CornerChange | null)[] | null,
): HTMLElement[] {
  const severities = severitiesOf(report.corners);
  return report.corners.map((corner, index) => {
    const [label, change] = [labels[index], changes?.[index]];
    const why = [change === null && 'New', corner.reason?.words].filter(Boolean).join('. ');
    const cells = el(
      'button',
      { className: 'corner-cells', onclick: () => actions.frame(index) },
      el('span', 'corner-name', cornerBadge(label), corner.direction === 'left' ? 'Left' : 'Right'),
      ...figureCells(corner, change?.before),
      ...skillCells(corner, change),
      el('span', 'why', why),
    );
    const fly = iconButton('play', `Fly corner ${label} in ${report.speedClass}`, () => actions.fly(index));
    // By its id a row is kept, and with it the focus and a click that has begun.
    const row = el('div', { id: `corner-${label}`, className: 'corner-row' }, cells, fly);
    row.dataset.severity = severities[index];
    return row;
  });
}

export function mount(crowd: LiveCrowd, playtesting: Playtesting, toolWindow: ToolWindow): void {
  const { app, live } = playtesting;
  const actions = new CornerActions(crowd, playtesting);
  const [about, status, rows] = [
    el('span'),
    el('span', { className: 'quiet', role: 'status' }),
    el('div', 'results'),
  ];
  const [renumber, reading] = [
    commandButton(app, 'crowd.renumber', { label: 'Renumber' }),
    commandButton(app, 'window.crowd'),
  ];
  const table = el('div', 'scrolling', head(), rows);
  toolWindow.body.append(
    table,
    el('div', 'chart-bar', about, status, ...flightButtons(app), renumber, reading),
  );
  stepThroughRows(rows, '.corner-row');
  rows.onpointerover = ({ target }) =>
    actions.pointAt([...rows.children].findIndex((row) => row.contains(target as Node)));
  rows.onpointerleave = () => actions.pointAt(-1);
  toolWindow.visibilityChanged.on(() => actions.pointAt(-1));
  followCrowd(
    crowd,
    toolWindow,
    () => [
      crowd.shown,
      crowd.numbering,
      crowd.current,
      crowd.excuse,
      crowd.baselineOf(playtesting.focus),
      live.baseline,
    ],
    () => {
      const { report, labels, settled } = crowd;
      const pair = pairOf(crowd, playtesting.focus);
      const progress = progressOf(crowd, live);
      setChildren(about, report && className(report.speedClass));
      setText(status, progress || `${pair ? `Changes ${sinceWhen(live)}; ≈ is noise. ` : ''}${ONLY_A_MODEL}`);
      status.title = status.textContent;
      rows.classList.toggle('outdated', !settled);
      if (!report) setChildren(rows);
      else if (report.corners.length === 0) setChildren(rows, el('p', 'empty', 'This lap has no corners.'));
      else
        setChildren(
          rows,
          ...rowsOf(actions, report, labels, pair && cornerChanges(...pair)),
          elsewhereRow(report),
        );
    },
  );
}
