// A crowd's skills, corners and detours, each within 80 columns.

import { table } from '../../formats/io/table.ts';
import { counted } from '../../formats/io/text.ts';
import type { Layout } from '../../layout/layout.ts';
import type { Change } from '../../playtest/crowd/comparison.ts';
import type { CornerSummary, CrowdSummary, DetourSummary } from '../../playtest/crowd/summary.ts';
import { signed } from '../../playtest/wording.ts';
import { numberAndName, shownName } from '../../track/route-names.ts';
import { wrapped } from '../output.ts';

/** A dash is a figure that no driver gave. */
const figure = (value: number | null | undefined, digits: number) => value?.toFixed(digits) ?? '-';

/** Only all and none are shown as 100% and 0%. */
function percent(share: number): string {
  const whole = Math.round(100 * share);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, whole)) : whole}%`;
}

export function skillTable({ skills }: CrowdSummary): string[] {
  return table([
    ['Skill', 'Finished', 'Median (s)', '10% to 90% (s)', 'Hits a lap', 'Respawns a lap'],
    ...skills.map(({ skill, finished, lapTime, wallHits, respawns }) => [
      skill,
      percent(finished),
      figure(lapTime?.median, 2),
      lapTime ? `${figure(lapTime.p10, 2)} to ${figure(lapTime.p90, 2)}` : '-',
      figure(wallHits, 2),
      figure(respawns, 2),
    ]),
  ]);
}

export function cornerTable({ corners }: CrowdSummary, layout: Layout): string[] {
  if (corners.length === 0) return ['The lap has no corners.'];
  return [
    "Corners, with a typical driver's speed from entry to least",
    ...table([
      ['Corner', 'Route', 'Node', 'Turn', 'Radius', 'Width', 'Speed', 'Braking', 'Sight (s)'],
      ...corners.map((corner) => [
        corner.number,
        numberAndName(layout, corner.route),
        corner.node,
        `${corner.direction} ${figure(corner.angle, 0)}°`,
        figure(corner.radius, 0),
        figure(corner.width, 1),
        corner.leastSpeed === null
          ? '-'
          : `${figure(corner.entrySpeed, 0)} to ${figure(corner.leastSpeed, 0)}`,
        figure(corner.braking, 0),
        figure(corner.sightSeconds, 1),
      ]),
    ]),
  ];
}

const pair = (hits: string, time: string) => `${hits.padEnd(5)} ${time.padEnd(8)}`;

/** Each corner's hits and time lost, with any reason under it. */
export function tollTable(summary: CrowdSummary): string[] {
  const { corners, skills, elsewhere } = summary;
  if (corners.length === 0) return [];
  const [heading, ...lines] = table([
    ['Corner', ...skills.map(({ skill }) => skill)],
    ...corners.map(({ number, skills: tolls }) => [
      number,
      ...tolls.map(({ reached, wallHits, timeLost }) =>
        reached > 0 ? pair(figure(wallHits, 2), `${signed(timeLost, 2)} s`) : 'not reached',
      ),
    ]),
    ['other', ...elsewhere.map(({ wallHits }) => figure(wallHits, 2))],
  ]);
  const reasonAt = (index: number) =>
    wrapped(corners[index]?.reason?.words ?? '', ' '.repeat('Corner  '.length));
  return [
    'Hits a lap, and time lost to the autopilot',
    heading,
    ...lines.flatMap((line, i) => [line, ...reasonAt(i)]),
  ];
}

function changeRow({ number, baseline }: CornerSummary): (string | number)[][] {
  if (!baseline) return [[number, 'new']];
  const shown = ({ clear, mean }: Change, unit = '') => (clear ? signed(mean, 2) + unit : '~');
  const { changes } = baseline;
  return changes.some(({ wallHits, timeLost }) => wallHits.clear || timeLost.clear)
    ? [
        [
          number,
          baseline.number,
          ...changes.map(({ wallHits, timeLost }) => pair(shown(wallHits), shown(timeLost, ' s'))),
        ],
      ]
    : [];
}

/** Only the corners at which something is clearly different. */
export function changeTable({ cornersGone, corners, skills }: CrowdSummary): string[] {
  if (!cornersGone) return [];
  const rows = corners.flatMap(changeRow);
  const gone =
    cornersGone.length > 0 ? wrapped(`Corners of the baseline that are gone: ${cornersGone.join(', ')}`) : [];
  if (rows.length === 0)
    return ["No corner's hits or time lost differ clearly from the baseline's.", ...gone];
  return [
    'Clear changes from the baseline, in hits a lap and time lost; ~ is within noise',
    ...table([['Corner', 'Was', ...skills.map(({ skill }) => skill)], ...rows]),
    ...gone,
  ];
}

function savingOf({ closed, finished, saves, savesUncertainty }: DetourSummary): string {
  if (closed) return closed;
  if (saves === null) return finished ? '-' : 'all fail';
  return signed(saves, 2) + (savesUncertainty === null ? '' : ` ± ${figure(savesUncertainty, 2)}`);
}

export function detourTable({ detours, detoursLeft }: CrowdSummary, layout: Layout): string[] {
  if (detours.length === 0) return [];
  const against = (risk: 'wallHits' | 'respawns', detour: DetourSummary) =>
    detour.onLap ? `${figure(detour[risk], 2)} (${figure(detour.onLap[risk], 2)})` : '-';
  return [
    'Detours, a passage; in brackets, the stretch of the lap that each skips',
    ...table([
      ['Route', 'Saves (s)', 'Hits', 'Respawns', 'Miss the turn'],
      ...detours.map((detour) => [
        `${detour.route}${detour.pit ? ' (pit)' : ''} ${shownName(layout.routes[detour.route])}`.trim(),
        savingOf(detour),
        against('wallHits', detour),
        against('respawns', detour),
        detour.missed === null ? '-' : percent(detour.missed),
      ]),
    ]),
    ...(detoursLeft > 0 ? [`Not tried: ${counted(detoursLeft, 'more detour')}`] : []),
  ];
}
