// What the HUD and the results say of a race.
import { counted } from '../../formats/io/text.ts';
import { EVENT } from '../../sim/events.ts';
import type { Entrant } from '../../sim/field/entrants.ts';
import type { Field } from '../../sim/field/field.ts';
import type { Racer } from '../../sim/field/racer.ts';
import { settingsLabel } from '../kept-ghosts.ts';
import { liveryOf } from '../liveries.ts';
import { formatGap, formatTime, gapAsShown, headline } from '../wording.ts';
import type { RaceSession } from './race-session.ts';

/** Seconds for which a call stays up. */
const [GO_SECONDS, FINAL_LAP_SECONDS] = [0.8, 2];

function ordinal(place: number): string {
  return `${place}${['st', 'nd', 'rd'][place - 1] ?? 'th'}`;
}

/** In a replay it may have been anyone. */
export function describeEntrant(entrant: Entrant, { watching }: RaceSession): string {
  if (entrant !== 'person') return entrant;
  return watching ? 'player' : 'you';
}

/** How a craft that is still racing stands to the leader. */
function describeGap(racer: Racer, { field, gaps }: RaceSession): string {
  if (racer === field.order[0]) return field.tick > 0 ? 'Leader' : '';
  const laps = gaps.lapsBehind(racer);
  return laps > 0 ? `+${counted(laps, 'lap')}` : formatGap(gaps.secondsBehind(racer));
}

/** The winner's time, or a gap, or why there is none. */
export function describeStanding(racer: Racer, session: RaceSession): string {
  const { status, time } = racer.card;
  if (status === 'out') return 'OUT';
  if (status === 'stuck') return 'STUCK';
  if (status === 'racing') return racer.events & EVENT.RECHARGE ? 'PIT' : describeGap(racer, session);
  const [winner] = session.field.order;
  return racer === winner ? formatTime(time) : formatGap(gapAsShown(time, winner.card.time));
}

function describeEnd(racer: Racer, { order }: Field): string {
  const { status } = racer.card;
  if (status === 'finished') return `Finished ${ordinal(order.indexOf(racer) + 1)} of ${order.length}`;
  return status === 'out' ? 'Out of energy' : 'Stuck';
}

/** The one thing that the player most needs to know now. */
export function raceHeadline(session: RaceSession): string {
  const { phase, field, followed, sim } = session;
  if (phase === 'paused') return headline(session);
  if (session.skipping || phase === 'over') return '';
  if (!followed.racing) return describeEnd(followed, field);
  if (phase === 'ready') return String(Math.ceil(session.countdown));
  if (field.time < GO_SECONDS) return 'Go';
  const lastLap = field.laps > 1 && followed.lap === field.laps;
  return headline(session) || (lastLap && (sim.lapTime ?? Infinity) < FINAL_LAP_SECONDS ? 'Final lap' : '');
}

/** The title of the results. */
export function describeOutcome({ field, person, watching, run }: RaceSession): string {
  if (person && !person.racing) return describeEnd(person, field);
  return watching && run.done && !field.over ? 'End of replay' : 'Results';
}

/** The command that flies the same race, if one does. */
export function commandOf({ programme: { order }, field, meddled }: RaceSession): string {
  if (!order || order.person || meddled) return '';
  const { skill, seed } = order;
  const laps = field.track.lap.closed ? ` --laps ${field.laps}` : '';
  const { speedClass } = field.conditions.play;
  return `hoverline race FILE --rivals ${field.racers.length - 1} --skill ${skill}${laps} --class ${speedClass} --seed ${seed}`;
}

/** What kind of race it was, and what was done to it. */
export function describeRace({
  field,
  programme: { order },
  meddled,
  assisted,
  watching,
}: RaceSession): string {
  return [
    field.track.lap.closed ? counted(field.laps, 'lap') : 'Sprint',
    settingsLabel(field.conditions.play),
    order && `seed ${order.seed}`,
    watching ? 'replay' : meddled && 'rewound or retuned',
    assisted && 'with the autopilot',
  ]
    .filter(Boolean)
    .join(' · ');
}

/**
 * The winner first, with each cell under its heading. One that is still racing has no time, and no gap. Respawns have
 * a column if there were any, since they carry a craft past what it could not fly.
 */
export function resultRows(session: RaceSession): Record<string, string | number>[] {
  const { field } = session;
  const { closed } = field.track.lap;
  const placings = field.placings();
  const anyRespawned = placings.some(({ respawns }) => respawns > 0);
  return placings.map((placing, index) => {
    const racer = field.order[index];
    const racing = closed ? `on lap ${racer.lap}` : 'racing';
    return {
      Place: placing.place,
      Ship: liveryOf(racer).name,
      Skill: describeEntrant(placing.skill, session),
      Time: racer.racing ? racing : describeStanding(racer, session),
      ...(closed && { 'Best lap': formatTime(placing.bestLap) }),
      Energy: Math.ceil(placing.energy),
      'Pit stops': placing.pitStops,
      Contacts: placing.contacts,
      'Wall hits': placing.wallHits,
      ...(anyRespawned && { Respawns: placing.respawns }),
    };
  });
}
