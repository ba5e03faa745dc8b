import { checkLimits } from '../../layout/check-limits.ts';
import { createLayout, DEFAULT_PLAY_SETTINGS } from '../../layout/create.ts';
import { InputError } from '../../layout/input-error.ts';
import { DEFAULT_SHIP_STATS, type Ship, type ShipStats } from '../../layout/ship.ts';
import { pastWorkingLimits } from '../../layout/working-limits.ts';
import type { Bytes } from '../format.ts';
import { choiceNamed, counted, encodeText, listed, quote } from '../io/text.ts';
import { readXml, type XmlElement, xmlAttributes } from '../io/xml.ts';

type Stat = keyof ShipStats;

const STATS = Object.keys(DEFAULT_SHIP_STATS) as Stat[];
const STAT_NAMED = new Map(STATS.map((stat) => [stat.toLowerCase(), stat]));
const CANNONS = ['Light', 'Medium', 'Heavy'];

/** By the stat's own type: the `Type` attribute is wrong in the game's files. */
function readStat(element: XmlElement, stat: Stat): ShipStats[Stat] {
  const usual = DEFAULT_SHIP_STATS[stat];
  if (typeof usual === 'number') return element.number('Value');
  if (typeof usual === 'boolean') return element.boolean('Value');
  return (
    choiceNamed(CANNONS, element.string('Value') ?? '') ??
    element.refuse('Value', `one of ${listed(CANNONS)}`)
  );
}

interface ShipFile {
  readonly ship: Ship;
  readonly warnings: readonly string[];
}

/** The file does not name its ship, so the caller does. Stats that it lacks take their defaults. */
export function readShip(bytes: Uint8Array, name: string): ShipFile {
  const given: Partial<Record<Stat, ShipStats[Stat]>> = {};
  const unknown = new Set<string>();
  for (const element of readXml(bytes)) {
    const stat = STAT_NAMED.get(element.name.toLowerCase());
    if (stat) given[stat] = readStat(element, stat);
    else if (element.children.length === 0) unknown.add(quote(element.name));
  }
  const missing = STATS.length - Object.keys(given).length;
  if (missing === STATS.length)
    throw new InputError('this is not a ship file: it has none of the ship stats');
  const ship = { name, stats: { ...DEFAULT_SHIP_STATS, ...given } as ShipStats };
  const layout = createLayout({ play: { ...DEFAULT_PLAY_SETTINGS, ship } });
  checkLimits(layout);
  const warnings = pastWorkingLimits(layout);
  if (missing > 0) warnings.push(`defaults stand in for ${counted(missing, 'missing stat')}`);
  if (unknown.size > 0) warnings.push(`unknown stats are ignored: ${listed([...unknown])}`);
  return { ship, warnings };
}

/** As the game labels it, which for the grip ratio is not what it holds. */
function typeOf(stat: Stat): string {
  if (stat === 'CannonType') return 'BallisticUnityTools.Ships.ECannonStat';
  const boolean = stat === 'ModernAirbrakeGripRatio' || typeof DEFAULT_SHIP_STATS[stat] === 'boolean';
  return boolean ? 'System.Boolean' : 'System.Single';
}

export function writeShip({ stats }: Ship): Bytes {
  const attributesOf = (stat: Stat) =>
    xmlAttributes(Object.entries({ Type: typeOf(stat), Value: stats[stat] }));
  return encodeText(STATS.map((stat) => `<${stat}${attributesOf(stat)} />`).join('\n'));
}
