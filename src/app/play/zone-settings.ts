import type { ZoneId } from '../../layout/zone.ts';
import type { App } from '../app.ts';
import { addZoneFields } from '../editing/windows/zone-fields.ts';
import { el, setText } from '../widgets/dom.ts';
import type { Form } from '../widgets/form.ts';
import type { Play } from './play.ts';

/** The settings of the zone that governs the craft, or that last did, since a craft is soon through one. */
export function addZoneSettings(app: App, play: Play, form: Form): void {
  const { session } = app;
  const { element } = form.pane;
  const zones = () => (play.mode?.watched ?? session.layout).zones;
  const zoneWith = (id: ZoneId | null | undefined) => zones().find((zone) => zone.id === id);
  const caption = el('p', 'play-caption');
  let shown: ZoneId | undefined;
  form.showWhile(() => zones().length > 0).add(caption);
  form.follow(() => {
    const flown = zoneWith(play.mode?.lastZone);
    const wanted =
      (play.mode?.session ? flown : undefined) ?? zoneWith(session.selection.zone) ?? flown ?? zones()[0];
    // The controls must not turn to another zone under the designer's hand.
    const inUse = element.matches(':hover, :active, :has(input[type=text]:focus)');
    if (!inUse || !zoneWith(shown)) shown = wanted?.id;
    const inForce = shown === play.mode?.session?.sim.zone?.id;
    setText(caption, `${zoneWith(shown)?.name ?? ''}${inForce ? ': in force' : ''}`);
  });
  element.classList.add('zone-settings');
  element.onpointerleave = () => app.refresh();
  addZoneFields(form, () => zoneWith(shown));
}
