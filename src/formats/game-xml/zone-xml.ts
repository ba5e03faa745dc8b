import { checkLimits } from '../../layout/check-limits.ts';
import { createLayout, createZone } from '../../layout/create.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout } from '../../layout/layout.ts';
import { checkCount } from '../../layout/limits.ts';
import { pastWorkingLimits } from '../../layout/working-limits.ts';
import { DEFAULT_ZONE, type Zone } from '../../layout/zone.ts';
import type { WriteResult } from '../format.ts';
import { choiceNamed, counted, encodeText, listed, quote } from '../io/text.ts';
import { readXml, type XmlElement, xmlAttributes } from '../io/xml.ts';

type Setting = Exclude<keyof Zone, 'id' | 'name' | 'muted'>;

/** The game's elements and attributes, in its order and its spelling. */
const PARTS: Record<string, Record<string, Setting>> = {
  Transform: { Position: 'position', Rotation: 'rotation', Scale: 'scale' },
  General: {
    GravityMultiplier: 'gravity',
    TrackAlignmentMultiplier: 'alignment',
    GripMultiplier: 'grip',
    AirResistenceMultiplier: 'drag',
  },
  ZeroG: {
    Enabled: 'zeroG',
    AlignmentMultiplier: 'zeroGAlignment',
    PitchRotationMultiplier: 'zeroGPitchRotation',
    PitchForce: 'zeroGPitchForce',
    PitchSpeed: 'zeroGPitchSpeed',
  },
  Spring: {
    Enabled: 'spring',
    Force: 'springForce',
    MinThreshold: 'springMinThreshold',
    MaxThreshold: 'springMaxThreshold',
    Damping: 'springDamping',
    AlignmentMultiplier: 'springAlignment',
    SpeedMultiplier: 'springSpeed',
  },
};

function readSetting(part: XmlElement, attribute: string, setting: Setting): Zone[Setting] {
  const usual = DEFAULT_ZONE[setting];
  if (typeof usual === 'number') return part.number(attribute);
  return typeof usual === 'boolean' ? part.boolean(attribute) : part.vector(attribute);
}

function readZone(element: XmlElement, unknown: Set<string>): Zone {
  const settings: Partial<Record<Setting, Zone[Setting]>> = {};
  for (const part of element.children) {
    const partName = choiceNamed(Object.keys(PARTS), part.name);
    if (!partName) {
      if (!part.is('Zone')) unknown.add(quote(part.name));
      continue;
    }
    for (const [name] of part.attributes) {
      const attribute = choiceNamed(Object.keys(PARTS[partName]), name);
      if (attribute)
        settings[PARTS[partName][attribute]] = readSetting(part, name, PARTS[partName][attribute]);
      else unknown.add(quote(`${partName} ${name}`));
    }
  }
  return createZone({ ...(settings as Partial<Zone>), name: element.string('Name') ?? DEFAULT_ZONE.name });
}

interface ZoneFile {
  readonly zones: readonly Zone[];
  readonly warnings: readonly string[];
}

/** Reads each `<Zone>`, at any depth. A setting that is left out takes its default. */
export function readZones(bytes: Uint8Array): ZoneFile {
  const elements = readXml(bytes).filter((element) => element.is('Zone'));
  if (elements.length === 0) throw new InputError('this is not a zone file: it has no <Zone> element');
  checkCount('zones', elements.length);
  const unknown = new Set<string>();
  const zones = elements.map((element) => readZone(element, unknown));
  const layout = createLayout({ zones });
  checkLimits(layout);
  const warnings = pastWorkingLimits(layout);
  if (unknown.size > 0) warnings.push(`unknown settings are ignored: ${listed([...unknown])}`);
  return { zones, warnings };
}

function zoneText(zone: Zone): string {
  const name = xmlAttributes(zone.name === DEFAULT_ZONE.name ? [] : [['Name', zone.name]]);
  const parts = Object.entries(PARTS).map(([part, settings]) => {
    const attributes = Object.entries(settings).map(
      ([attribute, key]) => [attribute, zone[key] ?? DEFAULT_ZONE[key]] as const,
    );
    return `  <${part}${xmlAttributes(attributes)} />`;
  });
  return [`<Zone${name}>`, ...parts, '</Zone>'].join('\n');
}

function mutedNotes(zones: readonly Zone[]): string[] {
  const names = zones.filter(({ muted }) => muted).map(({ name }) => quote(name));
  return names.length > 0 ? [`Muted, and so not in the file: ${listed(names)}`] : [];
}

/** What takes the place of an earlier zone file when no zone is left to write. */
export function writeNoZones({ zones }: Pick<Layout, 'zones'>): WriteResult {
  const notes = ['No zone is left, so the file now holds none.', ...mutedNotes(zones)];
  return { bytes: encodeText('<!-- No zones -->'), dropped: [], notes };
}

/** Sibling `<Zone>` elements with no root. Muted zones are left out, since the game would obey them. */
export function writeZones({ zones, jumpZones = [] }: Pick<Layout, 'zones' | 'jumpZones'>): WriteResult {
  const active = zones.filter(({ muted }) => !muted);
  if (active.length === 0) throw new InputError('the layout has no zones to write, or only muted ones');
  const muted = zones.length - active.length;
  return {
    bytes: encodeText(active.map(zoneText).join('\n')),
    dropped: [
      'everything but the zones',
      ...(muted > 0 ? [counted(muted, 'muted zone')] : []),
      ...(jumpZones.length > 0 ? [counted(jumpZones.length, 'jump zone')] : []),
    ],
    notes: mutedNotes(zones),
  };
}
