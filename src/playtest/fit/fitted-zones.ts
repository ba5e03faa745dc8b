// The zones that Fit to Jump puts over a jump: their boxes, their names, and how they are known again.
import { vec3d } from 'wgpu-matrix';
import { createJumpZone, createZone } from '../../layout/create.ts';
import type { JumpZone } from '../../layout/jump-zone.ts';
import { DEFAULT_ZONE, type Zone, type ZoneFrame } from '../../layout/zone.ts';
import { axesOfEuler } from '../../math/euler.ts';
import { atan2, hypot } from '../../math/repeatable.ts';
import { DEGREE } from '../../math/scalar.ts';
import { type Triple, triple } from '../../math/vector.ts';
import { zoneAt } from '../../sim/craft/zone-finder.ts';
import type { JumpSite } from '../jumps/jump-report.ts';

const [GRAVITY_NAME, ENGINE_NAME] = ['Jump gravity', 'Jump assist'];
/** A jump zone begins this far before the lip. Drag lets any class come to its new speed in that. */
const RUN_UP = 20;
/** Room round the arcs for a pilot who is off the line, or pulls the nose up. */
const ROOM = 4;

export const zoneOver = (zones: readonly Zone[], site: JumpSite): Zone | null =>
  zoneAt(zones, triple(vec3d.lerp(site.position, site.landing, 0.5)));

const isNamed = ({ name }: ZoneFrame, stem: string) => new RegExp(`^${stem}( \\d+)?$`).test(name);

type Sites = Pick<Setting, 'site' | 'others'>;

/** Whether the middle of a box's back (−1) or front (1) is nearer this jump's lip, or landing, than any other's. */
function endsAt({ position, rotation, scale }: ZoneFrame, end: -1 | 1, { site, others }: Sites): boolean {
  const face = vec3d.addScaled(position, axesOfEuler(rotation).forward, (end * scale[2]) / 2);
  const away = (jump: JumpSite) => vec3d.dist(face, end < 0 ? jump.position : jump.landing);
  return others.every((other) => away(other) >= away(site));
}

const landingName = (name: string) => `${name}, landing`;

/** The zones from an earlier fit of this jump. Another jump's may reach over it, but begins at that jump's lip. */
export function earlierFit(zones: readonly Zone[], site: JumpSite, others: readonly JumpSite[]): Zone[] {
  const first = zoneOver(
    zones.filter((zone) => isNamed(zone, GRAVITY_NAME) && endsAt(zone, -1, { site, others })),
    site,
  );
  return first ? [first, ...zones.filter(({ name }) => name === landingName(first.name))] : [];
}

/** The jump zone from an earlier fit of this jump, even if it is muted or the jump has been moved a little. */
export function earlierJumpZone(zones: readonly JumpZone[], sites: Sites): JumpZone | undefined {
  const isNear = ({ position, scale }: JumpZone) =>
    vec3d.dist(position, sites.site.position) < vec3d.length(scale) / 2;
  return zones.find((zone) => isNamed(zone, ENGINE_NAME) && isNear(zone) && endsAt(zone, 1, sites));
}

/** A jump in a layout, without the zones of its earlier fit. */
export interface Setting {
  readonly site: JumpSite;
  readonly others: readonly JumpSite[];
  readonly zones: readonly Zone[];
  readonly earlier: readonly Zone[];
}

const gapOf = ({ position, landing }: JumpSite) => hypot(landing[0] - position[0], landing[2] - position[2]);

type Arcs = readonly (readonly Triple[])[];

/** An upright box round the arcs, between two distances from the lip seen from above. It ends at any next lip. */
function boxOver({ site, others }: Sites, arcs: Arcs, from: number, to: number) {
  const chord = vec3d.sub(site.landing, site.position);
  const rotation: Triple = [0, atan2(chord[0], chord[2]) / DEGREE, 0];
  const { right, up, forward } = axesOfEuler(rotation);
  const axes = [right, up, forward];
  const offsetOf = (point: ArrayLike<number>) =>
    axes.map((axis) => vec3d.dot(vec3d.sub(triple(point), site.position), axis));
  const gap = gapOf(site);
  // Without gravity, a craft would keep to the line on which it leaves the lip. It also comes to the lip by that.
  const straightOn = arcs.flatMap(([first, second = first]) =>
    [gap, Math.min(0, from)].map((along) =>
      vec3d.lerp(first, second, along / (vec3d.dist(first, second) || 1)),
    ),
  );
  const offsets = [site.position, site.landing, ...straightOn, ...arcs.flat()]
    .map(offsetOf)
    .filter((offset) => offset[2] <= to + ROOM);
  const along = (axis: number) => offsets.map((offset) => offset[axis]);
  const side = site.width / 2 + ROOM;
  const low = [Math.min(...along(0)) - side, Math.min(...along(1)) - ROOM, from];
  const high = [
    Math.max(...along(0)) + side,
    Math.max(...along(1)) + ROOM,
    Math.min(to, Math.max(from + ROOM, ...along(2))),
  ];
  for (const lip of others.map(({ position }) => offsetOf(position))) {
    if (lip[2] > Math.max(gap, from) && lip.every((value, i) => low[i] <= value && value <= high[i]))
      high[2] = lip[2];
  }
  const position = axes.reduce(
    (point, axis, i) => triple(vec3d.addScaled(point, axis, (low[i] + high[i]) / 2)),
    site.position,
  );
  const tidy = (values: ArrayLike<number>) =>
    triple(Array.from(values, (value) => Math.round(value * 100) / 100));
  return { position: tidy(position), rotation: tidy(rotation), scale: tidy(vec3d.sub(high, low)) };
}

function freeName(zones: readonly ZoneFrame[], stem: string): string {
  const taken = new Set(zones.map(({ name }) => name));
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem} ${count}`;
  return name;
}

/** Zones never combine, so a new one carries on what the one that it replaces did, or else the one round it. */
function zoneIn({ zones }: Setting, box: ReturnType<typeof boxOver>, name: string, like?: Zone | null): Zone {
  const { alignment, grip, drag } = like ?? zoneAt(zones, box.position) ?? DEFAULT_ZONE;
  return createZone({ name, alignment, grip, drag, ...box });
}

/** From the lip. One that lightens ends at the landing, so that the fast classes come down soon after it. */
export function lipZone(setting: Setting, arcs: Arcs, ends: 'at-landing' | 'with-flight'): Zone {
  const { site, zones, earlier } = setting;
  const box = boxOver(setting, arcs, 0, ends === 'at-landing' ? gapOf(site) : Infinity);
  return zoneIn(
    setting,
    box,
    earlier[0]?.name ?? freeName(zones, GRAVITY_NAME),
    earlier[0] ?? zoneOver(zones, site),
  );
}

/** From `spare` past the landing's lip, where only the fast classes are still in the air. */
export function landingZone(setting: Setting, arcs: Arcs, first: Zone, spare: number): Zone {
  const box = boxOver(setting, arcs, gapOf(setting.site) + spare, Infinity);
  return zoneIn(setting, box, landingName(first.name), setting.earlier[1]);
}

/** Over the run-up and the gap, with settings that change nothing. It is `earlier` laid afresh, if there is one. */
export function runUpZone(
  sites: Sites,
  arcs: Arcs,
  zones: readonly JumpZone[],
  earlier?: JumpZone,
): JumpZone {
  const zone = createJumpZone({
    name: freeName(zones, ENGINE_NAME),
    ...boxOver(sites, arcs, -RUN_UP, gapOf(sites.site)),
  });
  return earlier ? { ...zone, id: earlier.id, name: earlier.name } : zone;
}
