// Searches for the gravities that suit a jump. Less gravity is taken to carry every class further.
import type { SpeedClass } from '../../layout/modes.ts';
import { DEFAULT_ZONE, type Zone } from '../../layout/zone.ts';
import { landingZone, lipZone, type Setting, zoneOver } from './fitted-zones.ts';
import { having, lastPassing, leastLevelMargin, type Probe } from './fitting.ts';

/** Gravity is tried in hundredths, between these. */
const [LIGHTEST, NORMAL, HEAVIEST] = [0, 100, 800];
/** The gravity is to be this many times the least at which no class overshoots. */
const SPARE_GRAVITY = 1.1;

export interface Candidate {
  readonly zones: readonly Zone[];
  readonly roomy: boolean;
}

type ZonesAt = (gravity: number) => Zone[];
type Test = (probe: Probe) => boolean;

const reaches: Test = ({ attempts }) => having('short', attempts).length === 0;
const reachesLevel: Test = (probe) => reaches(probe) && !probe.attempts.some(({ pullUp }) => pullUp);
const staysOn: Test = ({ attempts }) => having('long', attempts).length === 0;
const isClear: Test = ({ attempts, harm }) => !harm && having('blocked', attempts).length === 0;

const withSpare = (gravity: number) => Math.min(HEAVIEST, Math.ceil(gravity * SPARE_GRAVITY));
const arcsOf = ({ attempts }: Probe) => attempts.map(({ arc }) => arc);
const withGravity = (zone: Zone, gravity: number): Zone => ({ ...zone, gravity: gravity / NORMAL });

export class GravitySearch {
  /** The one zone that is tried first. */
  readonly zone: Zone;
  private readonly lighter: boolean;
  private readonly present: number;
  private readonly known = new Map<string, Probe>();

  /** `spare` is the margin that every class is to have without pulling up. */
  constructor(
    private readonly setting: Setting,
    private readonly unaided: Probe,
    private readonly spare: number,
    private readonly fly: (zones: readonly Zone[], only?: SpeedClass) => Promise<Probe>,
  ) {
    this.lighter = !reaches(unaided) || staysOn(unaided);
    this.zone = lipZone(setting, arcsOf(unaided), this.lighter ? 'at-landing' : 'with-flight');
    const { zeroG, gravity } = zoneOver(setting.zones, setting.site) ?? DEFAULT_ZONE;
    this.present = zeroG ? 0 : Math.round(gravity * NORMAL);
  }

  /** From best to worst: with room each way, without a pull-up, and landing at all. The last shows what is wrong. */
  async *candidates(): AsyncGenerator<Candidate> {
    const { lighter, present } = this;
    const alone = (gravity: number) => [withGravity(this.zone, gravity)];
    const [least, most] = lighter ? [LIGHTEST, present] : [present, HEAVIEST];
    // Harm grows with the change, so it bounds the side that the search moves towards.
    const staysWithin: Test = (probe) => staysOn(probe) && (!lighter || isClear(probe));
    const findLightest = () => this.nearest(alone, staysWithin, least, most);
    const heaviest = (suits: Test) =>
      this.nearest(alone, (probe) => suits(probe) && (lighter || isClear(probe)), most, least);
    const mildest = lighter ? await this.heaviestWithRoom(alone, present) : withSpare(await findLightest());
    const roomy =
      this.hasRoom(await this.probe(alone(mildest))) &&
      (!lighter || staysWithin(await this.probe(alone(Math.floor(mildest / SPARE_GRAVITY)))));
    if (roomy) yield { zones: alone(mildest), roomy };
    yield* this.pair();
    const lightest = await findLightest();
    const level = await heaviest(reachesLevel);
    if (lightest <= level) yield { zones: alone(Math.round((lightest + level) / 2)), roomy: false };
    const landing = await heaviest(reaches);
    if (lightest <= landing) yield { zones: alone(lightest), roomy: false };
    yield { zones: alone(lighter ? landing : lightest), roomy: false };
  }

  private readonly hasRoom: Test = (probe) =>
    reaches(probe) && leastLevelMargin(probe.attempts) >= this.spare;

  /** The class with least room nearly always decides, so it is flown alone first. */
  private async heaviestWithRoom(zonesAt: ZonesAt, most: number): Promise<number> {
    const { attempts } = this.unaided;
    const least = leastLevelMargin(attempts);
    const weakest = attempts.find((attempt) => leastLevelMargin([attempt]) === least)?.speedClass;
    const guess = await this.nearest(zonesAt, this.hasRoom, most, LIGHTEST, weakest);
    return this.nearest(zonesAt, this.hasRoom, guess, LIGHTEST);
  }

  /** Where the gravity that carries the slow classes throws the fast ones too far, a second zone brings those down. */
  private async *pair(): AsyncGenerator<Candidate> {
    const { setting, present, lighter } = this;
    const overGap = lighter ? this.zone : lipZone(setting, arcsOf(this.unaided), 'at-landing');
    const alone = (gravity: number) => [withGravity(overGap, gravity)];
    const [first] = alone(await this.heaviestWithRoom(alone, lighter ? present : HEAVIEST));
    const carried = await this.probe([first]);
    if (!this.hasRoom(carried)) return;
    const second = landingZone(setting, arcsOf(carried), first, this.spare);
    const both = (gravity: number) => [first, withGravity(second, gravity)];
    const lightest = await this.nearest(both, (probe) => staysOn(probe) && isClear(probe), present, HEAVIEST);
    const zones = both(withSpare(lightest));
    if (this.hasRoom(await this.probe(zones))) yield { zones, roomy: true };
  }

  async probe(zones: readonly Zone[], only?: SpeedClass): Promise<Probe> {
    const key = [only, zones.map(({ id, gravity }) => [id, gravity])].join();
    const probe = this.known.get(key) ?? (await this.fly(zones, only));
    this.known.set(key, probe);
    return probe;
  }

  /** The gravity nearest `wanted` that passes a test, by halving the way to `safe`, which is taken to. */
  private async nearest(zonesAt: ZonesAt, test: Test, wanted: number, safe: number, only?: SpeedClass) {
    const passes = async (gravity: number) => test(await this.probe(zonesAt(gravity), only));
    return (await passes(wanted)) ? wanted : lastPassing(passes, safe, wanted);
  }
}
