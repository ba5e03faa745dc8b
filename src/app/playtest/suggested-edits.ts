// The edits that a playtest can work out.

import { bankedTilt } from '../../edits/bank.ts';
import { changeNodes } from '../../edits/changes.ts';
import { counted } from '../../formats/io/text.ts';
import { InputError } from '../../layout/input-error.ts';
import type { NodePlace } from '../../layout/lookup.ts';
import { nearestTurn } from '../../math/scalar.ts';
import { fitToJump } from '../../playtest/jumps/fit-jump.ts';
import type { Jump } from '../../playtest/jumps/jumps.ts';
import { LAUNCH_SECONDS, sampleAt } from '../../playtest/laps/trace.ts';
import { placeName } from '../../playtest/wording.ts';
import { flyAlike } from '../../playtest/workers/patch.ts';
import { handlingOf } from '../../sim/craft/handling.ts';
import { zoneAt } from '../../sim/craft/zone-finder.ts';
import { notify } from '../widgets/notices.ts';
import type { Result } from './live.ts';
import { lapDistanceOf, lapOf, type Playtesting } from './playtesting.ts';

/** The one at a selected node, or else the first that a class fails. */
function chosenJump({ app: { session } }: Playtesting, { jumps }: Result): Jump {
  const selected = session.selectedNodes.at(-1);
  const ends = ({ site }: Jump) =>
    site.route === selected?.routeIndex && [0, 1].includes(selected.nodeIndex - site.node);
  const jump =
    jumps.find(ends) ??
    jumps.find(({ attempts }) => attempts.some(({ faults }) => faults.length > 0)) ??
    jumps[0];
  if (!jump) throw new InputError('the layout has no jump; give a node the jump flag first');
  return jump;
}

export async function fitJump(playtesting: Playtesting): Promise<void> {
  const { app, live, pool } = playtesting;
  const result = await live.flyNow();
  if (!result) return;
  const jump = chosenJump(playtesting, result);
  const { layout } = app.session;
  const controller = new AbortController();
  const cancel = () => controller.abort();
  const stopWatching = app.session.changed.on(() => flyAlike(layout, app.session.layout) || cancel());
  const name = `the jump at ${placeName(jump.site)}`;
  const dismiss = notify(`Fitting a zone to ${name}…`, {
    sticky: true,
    action: { label: 'Cancel', run: cancel },
  });
  const fit = await fitToJump(pool, layout, jump, { signal: controller.signal })
    .catch((error) => (controller.signal.aborted ? null : Promise.reject(error)))
    .finally(() => [stopWatching(), dismiss()]);
  if (!fit) notify('The fit was cancelled');
  else if (fit.outcome === 'impossible')
    notify(`No gravity zone suits ${name}: ${fit.reason}`, { kind: 'warning' });
  else {
    const { zones } = fit.layout;
    const zone = fit.outcome === 'fitted' ? fit.zone : undefined;
    if (zones !== layout.zones) {
      app.session.edit('Fit to jump', (now) => ({
        layout: { ...now, zones },
        select: { zone: zone?.id ?? null },
      }));
    }
    notify(`Every class lands ${name} ${zone ? `with gravity ${zone.gravity} over it` : 'without a zone'}`, {
      kind: 'success',
    });
  }
}

/** The class's speed at a node on a flying lap, or NaN if it never gets there. */
function speedAt({ focus }: Playtesting, result: Result, { route, nodeIndex }: NodePlace): number {
  const trace = lapOf(result, focus, route.id)?.trace;
  if (!trace) return Number.NaN;
  const distance = lapDistanceOf(result, route.id, nodeIndex);
  const speed = sampleAt(trace, 'speed', distance);
  const launching = result.survey.closed && sampleAt(trace, 'time', distance) < LAUNCH_SECONDS;
  return launching ? Math.max(speed, sampleAt(trace, 'speed', trace.lapLength) || 0) : speed;
}

export async function bankForClass(playtesting: Playtesting): Promise<void> {
  const { session } = playtesting.app;
  const result = await playtesting.live.flyNow();
  if (!result) return;
  const { focus } = playtesting;
  const { play, zones } = session.layout;
  const { groundGravity, topSpeed } = handlingOf({ ...play, speedClass: focus });
  const places = session.selectedNodes;
  const tilts = places.map((place) => {
    const zone = zoneAt(zones, place.node.position);
    const gravity = zone?.zeroG ? 0 : groundGravity * (zone?.gravity ?? 1);
    const speed = speedAt(playtesting, result, place) || topSpeed;
    return bankedTilt(session.track.chainOf(place.route.id), place.nodeIndex, speed, gravity);
  });
  session.edit(`Bank for ${focus}`, (layout) =>
    changeNodes(layout, places, (_, order) => ({ tilt: tilts[order] })),
  );
  const leans = tilts.map((tilt) => Math.round(Math.abs(tilt - nearestTurn(0, tilt, 180))));
  const degrees = [...new Set([Math.min, Math.max].map((pick) => leans.reduce((a, b) => pick(a, b))))];
  notify(`Banked ${counted(places.length, 'node')} for ${focus}, by ${degrees.join('° to ')}°`, {
    kind: 'success',
  });
}
