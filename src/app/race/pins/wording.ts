// What the pins and their legend say.
import { counted } from '../../../formats/io/text.ts';
import type { Hotspot, Incident } from '../../../sim/field/hotspots.ts';
import type { Label } from '../../crowd/layers/labels.ts';
import { TONES } from '../../playtest/look.ts';
import type { Page } from './race-book.ts';

export const INCIDENT_COLOURS: Readonly<Record<Incident['kind'], string>> = {
  contact: '#ff9a52',
  pass: '#b4f55a',
  out: TONES.error,
};

const TITLES: Readonly<Record<Hotspot['kind'], string>> = {
  start: 'Off the grid',
  'pile-up': 'Pile-up',
  passing: 'Passing',
};

const MOSTLY = 3 / 4;

const countOf = ({ kind, count }: Hotspot) => `${count} ${kind === 'passing' ? 'passes' : 'contacts'}`;

/** Such as "2 races, 6 laps". */
export function basisOf({ logs }: Page): string {
  const laps = logs.reduce((sum, log) => sum + log.laps, 0);
  return `${counted(logs.length, 'race')}, ${counted(Number(laps.toFixed(1)), 'lap')}`;
}

const hasLaterLaps = ({ logs }: Page) => logs.some(({ laps }) => laps > 1);

/** A rate would make the first lap's crush pass for something that every lap has. */
function rateOf({ count, perLap, onFirstLap, clear }: Hotspot, page: Page): string {
  if (!clear) return 'may be chance';
  if (perLap === null) return `${(count / page.logs.length).toFixed(1)} a race`;
  return hasLaterLaps(page) && onFirstLap > MOSTLY * count ? 'mostly on lap 1' : `${perLap.toFixed(1)} a lap`;
}

export function labelOf(hotspot: Hotspot, page: Page): Label {
  const { kind, position } = hotspot;
  const point: Label['point'] = [...position];
  const colour = INCIDENT_COLOURS[kind === 'passing' ? 'pass' : 'contact'];
  const lines = [
    { text: `${TITLES[kind]}: ${countOf(hotspot)}`, colour },
    { text: rateOf(hotspot, page), colour: TONES.quiet },
  ];
  return { point, inside: point, lines };
}

/** All that is known of one, as a heading and its details. */
export function describe(hotspot: Hotspot, page: Page, outdated: boolean): string[] {
  const { kind, route, node, perLap, onFirstLap, occasions, out, clear } = hotspot;
  const where = kind === 'start' ? '' : ` after node ${node} of route ${route}`;
  return [
    `${TITLES[kind]}${where}: ${countOf(hotspot)} in ${basisOf(page)}`,
    perLap !== null && `${perLap.toFixed(1)} a lap, on ${occasions} separate occasions`,
    perLap !== null && hasLaterLaps(page) && `${onFirstLap} on a first lap, when the field is bunched`,
    out > 0 && `${out} craft went out here`,
    !clear && 'Chance alone might give a stretch so many. More races will tell',
    outdated && 'The layout has changed since',
  ].filter((line) => line !== false);
}
