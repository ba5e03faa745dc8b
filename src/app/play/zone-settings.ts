import { jumpZonesOf } from '../../layout/jump-zone.ts';
import type { ZoneFrame, ZoneId } from '../../layout/zone.ts';
import type { App } from '../app.ts';
import { addJumpZoneFields } from '../editing/windows/jump-zone-fields.ts';
import { addZoneFields } from '../editing/windows/zone-fields.ts';
import { el, setText } from '../widgets/dom.ts';
import type { Form } from '../widgets/form.ts';
import type { Play } from './play.ts';

interface Followed<Zone> {
  zones(): readonly Zone[];
  /** The one that acts on the craft, or that last did. */
  flown(): ZoneId | null | undefined;
  note(zone: Zone): string;
}

/** Captions the form with the zone that was last flown through, since a craft is soon through one, and returns that. */
function followZone<Zone extends ZoneFrame>(
  app: App,
  play: Play,
  form: Form,
  { zones, flown, note }: Followed<Zone>,
): () => Zone | undefined {
  const { element } = form.pane;
  const zoneWith = (id: ZoneId | null | undefined) => zones().find((zone) => zone.id === id);
  const caption = el('p', 'play-caption');
  let shown: ZoneId | undefined;
  form.showWhile(() => zones().length > 0).add(caption);
  form.follow(() => {
    const last = zoneWith(flown());
    const wanted =
      (play.mode?.session ? last : undefined) ?? zoneWith(app.session.selection.zone) ?? last ?? zones()[0];
    // The controls must not turn to another zone under the designer's hand.
    const inUse = element.matches(':hover, :active, :has(input[type=text]:focus)');
    if (!inUse || !zoneWith(shown)) shown = wanted?.id;
    const zone = zoneWith(shown);
    setText(caption, zone ? zone.name + note(zone) : '');
  });
  element.onpointerleave = () => app.refresh();
  return () => zoneWith(shown);
}

/** A folder for each kind of zone that the layout has. */
export function addZoneSettings(app: App, play: Play, form: Form): void {
  const conditions = () => play.mode?.watched ?? app.session.layout;
  const physics = form.folder('Zone');
  physics.pane.element.classList.add('zone-settings');
  const zoneOf = followZone(app, play, physics, {
    zones: () => conditions().zones,
    flown: () => play.mode?.lastZone,
    note: ({ id }) => (id === play.mode?.session?.sim.zone?.id ? ': in force' : ''),
  });
  addZoneFields(physics, zoneOf);
  const jump = form.folder('Jump zone');
  const jumpZoneOf = followZone(app, play, jump, {
    zones: () => jumpZonesOf(conditions()),
    flown: () => play.mode?.lastJumpZone,
    note: ({ muted }) => (muted ? ': muted' : ''),
  });
  addJumpZoneFields(jump, jumpZoneOf);
}
