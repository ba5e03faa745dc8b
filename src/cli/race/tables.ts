// A race's results and hotspots, within 80 columns.

import { table } from '../../formats/io/table.ts';
import { counted } from '../../formats/io/text.ts';
import { ONLY_A_MODEL } from '../../playtest/crowd/reading-words.ts';
import type { Field, Placing } from '../../sim/field/field.ts';
import type { Hotspot } from '../../sim/field/hotspots.ts';
import type { Standings } from '../../sim/field/standings.ts';
import { numberAndName } from '../../track/route-names.ts';
import { inParagraphs, wrapped } from '../output.ts';
import { type Fidelity, hashText } from '../replays/replay-flight.ts';

/** One that was held has a seed, and one that was replayed a fidelity. */
export interface FlownRace {
  readonly field: Field;
  readonly standings: Standings;
  readonly seed?: number;
  readonly fidelity?: Fidelity;
}

const PLACES: Readonly<Record<Hotspot['kind'], string>> = {
  start: 'Off the grid',
  'pile-up': 'Pile-up',
  passing: 'Passing',
};

function headline({ field, seed }: FlownRace): string[] {
  const { speedClass, physics, ship } = field.conditions.play;
  const { layout, lap } = field.track;
  const length = lap.closed ? counted(field.laps, 'lap') : 'a sprint';
  const source = seed === undefined ? 'replayed' : `on seed ${seed}`;
  return wrapped(`${layout.name}: ${length} in ${ship.name}, ${speedClass}, ${physics}, ${source}`);
}

/** The winner's time, a gap to it, or why there is neither. */
function timeOf({ time, status, place }: Placing, winner: Placing): string {
  if (time === null || winner.time === null) return status;
  return place === 1 ? time.toFixed(3) : `+${(time - winner.time).toFixed(3)}`;
}

function resultTable({ results }: Standings): string[] {
  return table([
    ['', 'Slot', 'Skill', 'Time (s)', 'Best lap', 'Energy', 'Pits', 'Contacts', 'Hits', 'Respawns'],
    ...results.map((placing) => [
      placing.place,
      placing.slot,
      placing.skill,
      timeOf(placing, results[0]),
      placing.bestLap?.toFixed(3) ?? '-',
      // Only a craft that is out has none.
      Math.ceil(placing.energy),
      placing.pitStops,
      placing.contacts,
      placing.wallHits,
      placing.respawns,
    ]),
  ]);
}

/** A respawn carries a craft past a jump that nobody can make, so a finish does not show that the lap can be flown. */
function failureOf({ results }: Standings): string[] {
  const finishers = results.filter(({ finished }) => finished);
  if (finishers.some(({ respawns }) => respawns === 0)) return [];
  return [
    `Nobody finished${finishers.length > 0 ? ' without a respawn' : ''}. Try hoverline check for the cause.`,
  ];
}

function hotspotTable({ field, standings: { hotspots, results } }: FlownRace): string[] {
  if (results.length === 1) return [];
  if (hotspots.length === 0) return ['No place stood out for contacts or passes.'];
  return [
    ...table([
      ['Place', 'Route', 'Node', 'Count', 'A lap', 'On lap 1', 'Out'],
      ...hotspots.map(({ kind, route, node, count, perLap, onFirstLap, out, clear }) => [
        PLACES[kind],
        numberAndName(field.track.layout, route),
        node,
        kind === 'passing' ? `${count} passes` : `${count} contacts`,
        perLap?.toFixed(1) ?? '-',
        onFirstLap,
        out,
        clear ? '' : 'may be chance',
      ]),
    ]),
    ...(hotspots.every(({ clear }) => clear)
      ? []
      : ['Races on other seeds will tell which places are real.']),
  ];
}

export function describeRace(race: FlownRace): string[] {
  const { standings, fidelity } = race;
  const paragraphs = [
    headline(race),
    resultTable(standings),
    fidelity ? [] : failureOf(standings),
    hotspotTable(race),
    [`Hash ${hashText(standings.hash, fidelity)}`, ONLY_A_MODEL],
  ];
  return inParagraphs(paragraphs);
}
