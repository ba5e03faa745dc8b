import { changeZone } from '../../../edits/changes.ts';
import { quantityOf } from '../../../layout/key-kinds.ts';
import { ZONE_KEYS } from '../../../layout/keys.ts';
import type { Layout } from '../../../layout/layout.ts';
import { DEFAULT_ZONE, type Zone, type ZoneSettings } from '../../../layout/zone.ts';
import { decimals, type Form } from '../../widgets/form.ts';

type Labels = Partial<Record<keyof ZoneSettings, string>>;

const MULTIPLIERS: Labels = { gravity: 'Gravity', alignment: 'Track alignment', grip: 'Grip', drag: 'Drag' };
const ZERO_G: Labels = {
  zeroG: 'Zero gravity',
  zeroGAlignment: 'Zero-g alignment',
  zeroGPitchRotation: 'Pitch rotation',
  zeroGPitchForce: 'Pitch force',
  zeroGPitchSpeed: 'Pitch speed',
};
const SPRING: Labels = {
  spring: 'Spring',
  springForce: 'Force',
  springMinThreshold: 'Min threshold',
  springMaxThreshold: 'Max threshold',
  springDamping: 'Damping',
  springAlignment: 'Spring alignment',
  springSpeed: 'Speed multiplier',
};

/** Everything that a zone does to a craft. The fields are disabled while there is no zone. */
export function addZoneFields(form: Form, zoneOf: () => Zone | undefined): void {
  const add = (folder: Form, labels: Labels) => {
    for (const [key, label] of Object.entries(labels) as [keyof ZoneSettings, string][]) {
      const blank = DEFAULT_ZONE[key];
      folder.field(label, blank, {
        ...(typeof blank === 'number' && {
          ...decimals(2, labels === MULTIPLIERS ? 0.01 : 0.1),
          ...quantityOf(ZONE_KEYS, key),
        }),
        read: () => zoneOf()?.[key],
        edit: (layout: Layout, value: number | boolean) => {
          const zone = zoneOf();
          return zone ? changeZone(layout, zone.id, { [key]: value }) : layout;
        },
      });
    }
  };
  add(form.folder('Multipliers'), MULTIPLIERS);
  add(form.folder('Zero gravity', false), ZERO_G);
  add(form.folder('Height spring', false), SPRING);
}
