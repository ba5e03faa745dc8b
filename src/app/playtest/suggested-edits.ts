// The edits that a playtest can work out.

import { changeNodes } from '../../edits/changes.ts';
import { counted } from '../../formats/io/text.ts';
import { InputError } from '../../layout/input-error.ts';
import type { NodePlace } from '../../layout/lookup.ts';
import { nearestTurn } from '../../math/scalar.ts';
import { tiltsForClass } from '../../playtest/bank-for-class.ts';
import { type Fit, fitToJump } from '../../playtest/fit/fit-jump.ts';
import { describeEngines, fitJumpZone, type JumpZoneFit } from '../../playtest/fit/fit-jump-zone.ts';
import { type Jump, worstGradeOf } from '../../playtest/jumps/jumps.ts';
import { placeName } from '../../playtest/wording.ts';
import { flyAlike } from '../../playtest/workers/patch.ts';
import { notify } from '../widgets/notices.ts';
import type { Result } from './live.ts';
import type { Playtesting } from './playtesting.ts';

/** Null, and a notice, if the layout is edited or another is opened while it is flown. */
async function lapsFor(title: string, { app: { session }, live }: Playtesting): Promise<Result | null> {
  const { layout } = session;
  const result = await live.flyNow();
  if (result && flyAlike(layout, session.layout)) return result;
  notify(`${title} was cancelled: ${live.trouble ?? 'the layout has changed'}`, { kind: 'warning' });
  return null;
}

/** The one at the selected node, or else the first of those that the classes take worst. */
function chosenJump(selected: NodePlace | undefined, { jumps }: Result): Jump {
  const ends = ({ site }: Jump) =>
    site.route === selected?.routeIndex && selected.nodeIndex === site.node + 1;
  const lip = ({ site }: Jump) => site.id === selected?.node.id;
  const jump =
    jumps.find(lip) ?? jumps.find(ends) ?? jumps.toSorted((a, b) => worstGradeOf(b) - worstGradeOf(a))[0];
  if (!jump) throw new InputError('the layout has no jump; give a node the jump flag first');
  return jump;
}

function describeFit(fit: Fit, name: string): string {
  if (fit.outcome !== 'fitted') return `Every class lands ${name} without a zone`;
  const { zone, landingZone, tight } = fit;
  const beyond = landingZone ? `, and ${landingZone.gravity} beyond it` : '';
  const but = tight ? `, but no gravity leaves room to spare: ${tight}` : '';
  return `Every class lands ${name} with gravity ${zone.gravity} over it${beyond}${but}`;
}

function describeJumpZoneFit(fit: JumpZoneFit, name: string): string {
  if (fit.outcome !== 'fitted') return `Every class lands ${name} without a jump zone`;
  const others = fit.zone.engine.includes(1) ? '. The other classes are left alone' : '';
  const but = fit.tight ? `, but no engine leaves room to spare: ${fit.tight}` : '';
  return `Every class lands ${name} with ${describeEngines(fit.zone)}${but}${others}`;
}

/** One kind of zone that can be fitted to a jump. */
interface Means<Outcome> {
  readonly title: string;
  readonly undo: string;
  readonly key: 'zones' | 'jumpZones';
  readonly noun: string;
  fit(...order: Parameters<typeof fitToJump>): Promise<Outcome>;
  describe(fit: Outcome, name: string): string;
}

async function fitWith<Outcome extends Fit | JumpZoneFit>(
  playtesting: Playtesting,
  means: Means<Outcome>,
): Promise<void> {
  const { app, pool } = playtesting;
  const selected = app.session.selectedNodes.at(-1);
  const result = await lapsFor(means.title, playtesting);
  if (!result) return;
  const jump = chosenJump(selected, result);
  const { layout } = app.session;
  const controller = new AbortController();
  const cancel = () => controller.abort();
  const stopWatching = app.session.changed.on(() => flyAlike(layout, app.session.layout) || cancel());
  const name = `the jump at ${placeName(jump.site)}`;
  const dismiss = notify(playtesting.named(`Fitting a zone to ${name}…`), {
    sticky: true,
    action: { label: 'Cancel', run: cancel },
  });
  const fit = await means
    .fit(pool, layout, jump, { signal: controller.signal })
    .catch((error) => (controller.signal.aborted ? null : Promise.reject(error)))
    .finally(() => [stopWatching(), dismiss()]);
  if (!fit) notify('The fit was cancelled');
  else if (fit.outcome === 'impossible')
    notify(playtesting.named(`No ${means.noun} suits ${name}: ${fit.reason}`), { kind: 'warning' });
  else {
    const { key } = means;
    const zone = fit.outcome === 'fitted' ? fit.zone : undefined;
    if (fit.layout[key] !== layout[key]) {
      app.session.edit(means.undo, (now) => ({
        layout: { ...now, [key]: fit.layout[key] },
        select: { zone: zone?.id ?? null },
      }));
    }
    notify(playtesting.named(means.describe(fit, name)), {
      kind: fit.outcome === 'fitted' && fit.tight ? 'warning' : 'success',
    });
  }
}

export const fitGravity = (playtesting: Playtesting): Promise<void> =>
  fitWith(playtesting, {
    title: 'Fit to Jump',
    undo: 'Fit to jump',
    key: 'zones',
    noun: 'gravity zone',
    fit: fitToJump,
    describe: describeFit,
  });

export const fitEngines = (playtesting: Playtesting): Promise<void> =>
  fitWith(playtesting, {
    title: 'Fit Jump Zone',
    undo: 'Fit jump zone',
    key: 'jumpZones',
    noun: 'jump zone',
    fit: fitJumpZone,
    describe: describeJumpZoneFit,
  });

export async function bankForClass(playtesting: Playtesting): Promise<void> {
  const { session } = playtesting.app;
  const { focus } = playtesting;
  const places = session.selectedNodes;
  const result = await lapsFor(`Bank for ${focus}`, playtesting);
  if (!result || places.length === 0) return;
  const tilts = tiltsForClass(session.layout, result, focus, places);
  session.edit(`Bank for ${focus}`, (layout) =>
    changeNodes(layout, places, (_, order) => ({ tilt: tilts[order] })),
  );
  const leans = tilts.map((tilt) => Math.round(Math.abs(tilt - nearestTurn(0, tilt, 180))));
  const degrees = [...new Set([Math.min, Math.max].map((pick) => leans.reduce((a, b) => pick(a, b))))];
  notify(`Banked ${counted(places.length, 'node')} for ${focus}, by ${degrees.join('° to ')}°`, {
    kind: 'success',
  });
}
