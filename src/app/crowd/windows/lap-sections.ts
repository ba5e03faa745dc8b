// Each skill's laps, with the designer's own among them.
import { clamp } from '../../../math/scalar.ts';
import { formatTime } from '../../../play/wording.ts';
import type { CrowdReport, SkillReport } from '../../../playtest/crowd/reports.ts';
import type { Skill } from '../../../sim/drivers/players/skills.ts';
import type { App } from '../../app.ts';
import { gridHead, gridRow } from '../../playtest/look.ts';
import { el } from '../../widgets/dom.ts';
import { SKILL_COLOURS } from '../layers/palette.ts';
import { type PlacedLap, placing } from '../own-laps.ts';
import { figure, lapSeconds } from '../wording.ts';
import { mark, skillName } from './parts.ts';

type Axis = (lapTime: number) => number;

/** From the quickest lap to the slowest skill's ninth decile, so that one wreck of a lap does not squash the rest. */
function endsOf({ skills }: CrowdReport, own: readonly number[]): [number, number] {
  const times = [
    ...own,
    ...skills.flatMap(({ lapTime, lapTimes }) => (lapTime ? [lapTimes[0], lapTime.p90] : [])),
  ];
  return [Math.floor(Math.min(...times)), Math.floor(Math.max(...times)) + 1];
}

export const isOnlyOneDrawn = ({ commands }: App, skill: Skill): boolean =>
  commands.get(`crowd.skill-${skill}`).checked?.() === true;

function skillRows(app: App, report: SkillReport, axis: Axis, own: readonly number[]): HTMLElement[] {
  const { skill, lapTime, lapTimes, wallHits, finished } = report;
  const row = gridRow(
    [
      skillName(skill),
      el('b', {}, lapTime ? lapSeconds(lapTime.median) : '–'),
      el('span', 'quiet', lapTime ? `${lapSeconds(lapTime.p10)}–${lapSeconds(lapTime.p90)}` : ''),
      figure(wallHits, 1),
      el('span', finished < 1 ? 'warning' : '', `${Math.floor(100 * finished)}%`),
    ],
    () => app.commands.run(`crowd.skill-${isOnlyOneDrawn(app, skill) ? 'all' : skill}`),
  );
  row.ariaPressed = String(isOnlyOneDrawn(app, skill));
  row.dataset.skill = skill;
  const strip = el(
    'div',
    'strip',
    ...lapTimes.map((time) => mark('lap', axis(time))),
    ...own.map((time, order) => mark(order === 0 ? 'own' : 'own later', axis(time))),
  );
  strip.style.color = SKILL_COLOURS[skill];
  return [row, strip];
}

function ownLine({ name, lapTime, fromRest }: PlacedLap, { skills }: CrowdReport): HTMLElement {
  const time = el('b', {}, `Your ${name} lap, ${formatTime(lapTime)}`);
  if (fromRest === lapTime) return el('p', 'own-lap', time, `: ${placing(lapTime, skills)}.`);
  const words =
    fromRest === null
      ? ', began at speed, and the crowd starts from rest.'
      : `, began at speed. As about ${fromRest.toFixed(1)} from rest: ${placing(fromRest, skills)}.`;
  return el('p', 'own-lap', time, words);
}

export function lapsSection(app: App, report: CrowdReport, laps: readonly PlacedLap[]): HTMLElement {
  const own = laps.flatMap(({ fromRest }) => fromRest ?? []);
  const [quickest, slowest] = endsOf(report, own);
  const axis: Axis = (time) => clamp((time - quickest) / (slowest - quickest), 0, 1);
  const head = gridHead({
    Skill: 'Choose a skill to draw only its flights on the track',
    Lap: 'The median of the finished laps, in seconds from rest on the line',
    '10–90%': 'Eight finished laps in ten lie between these times',
    Hits: 'Wall hits a lap',
    Finish: 'The share of laps with no respawn',
  });
  const ends = quickest < slowest ? [`${quickest} s`, `${slowest} s or more`] : ['No lap was finished.'];
  const invitation = `Fly a whole lap of this layout in ${report.speedClass} to be placed among them.`;
  return el(
    'section',
    { id: 'crowd-laps' },
    el('h3', {}, 'Laps'),
    el(
      'div',
      'grid skills',
      head,
      ...report.skills.flatMap((skill) => skillRows(app, skill, axis, own)),
      el('div', 'ends grid-head', ...ends.map((text) => el('span', {}, text))),
    ),
    ...(laps.length > 0 ? laps.map((lap) => ownLine(lap, report)) : [el('p', 'quiet note', invitation)]),
  );
}
