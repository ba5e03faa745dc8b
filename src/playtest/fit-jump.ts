// Finds the gravity zone nearest to no zone at all with which every class takes a jump.
import { vec3d } from 'wgpu-matrix';
import { createZone } from '../layout/create.ts';
import type { Layout } from '../layout/layout.ts';
import { DEFAULT_ZONE, type Zone } from '../layout/zone.ts';
import { axesOfEuler } from '../math/euler.ts';
import { atan2, hypot } from '../math/repeatable.ts';
import { DEGREE } from '../math/scalar.ts';
import { type Triple, triple } from '../math/vector.ts';
import { zoneAt } from '../sim/craft/zone-finder.ts';
import type { JumpFault, JumpSite } from './jumps/jump-report.ts';
import { type Attempt, type Jump, jumpsOf } from './jumps/jumps.ts';
import { flyClasses } from './playtest.ts';
import { namesOf } from './wording.ts';
import type { Pool, RunOptions } from './workers/pool.ts';

/** A fit replaces an earlier fit's zone, which it knows by this name. */
const FITTED_NAME = 'Jump gravity';
/** Gravity is tried in hundredths, between these. */
const [LIGHTEST, NORMAL, HEAVIEST] = [0, 100, 800];
/** Room round the arcs for a pilot who is off the line, or pulls the nose up. */
const ROOM = 4;

/** `layout` is without any zone from an earlier fit, and with the new one if there is one. */
export type Fit =
  | { readonly outcome: 'fitted'; readonly layout: Layout; readonly zone: Zone }
  | { readonly outcome: 'needless'; readonly layout: Layout }
  | { readonly outcome: 'impossible'; readonly reason: string };

const having = (fault: JumpFault, attempts: readonly Attempt[]) =>
  attempts
    // Gravity cannot steer, so a wide jump is good enough if the pilot can.
    .filter(({ faults, landed }) => faults.includes(fault) && !(fault === 'wide' && landed))
    .map(({ speedClass }) => speedClass);

const middleOf = (site: JumpSite) => triple(vec3d.lerp(site.position, site.landing, 0.5));

/**
 * An upright box from the lip, over all the flight that it is to change. One that lightens ends at the landing,
 * so that the fast classes come down soon after it.
 */
function boxOver(site: JumpSite, attempts: readonly Attempt[], lighter: boolean) {
  const chord = vec3d.sub(site.landing, site.position);
  const rotation: Triple = [0, atan2(chord[0], chord[2]) / DEGREE, 0];
  const { right, up, forward } = axesOfEuler(rotation);
  const gap = hypot(chord[0], chord[2]);
  // Without gravity, a craft would keep to the line on which it leaves the lip.
  const straightOn = attempts.map(({ arc }) =>
    vec3d.lerp(arc[0], arc[1], gap / (vec3d.dist(arc[0], arc[1]) || 1)),
  );
  const offsets = [site.position, site.landing, ...straightOn, ...attempts.flatMap(({ arc }) => arc)]
    .map((point) => [right, up, forward].map((axis) => vec3d.dot(vec3d.sub(point, site.position), axis)))
    .filter((offset) => !lighter || offset[2] <= gap + ROOM);
  const along = (axis: number) => offsets.map((offset) => offset[axis]);
  const side = site.width / 2 + ROOM;
  const low = [Math.min(...along(0)) - side, Math.min(...along(1)) - ROOM, 0];
  const high = [
    Math.max(...along(0)) + side,
    Math.max(...along(1)) + ROOM,
    lighter ? gap : Math.max(...along(2)),
  ];
  const position = [right, up, forward].reduce(
    (point, axis, i) => triple(vec3d.addScaled(point, axis, (low[i] + high[i]) / 2)),
    site.position,
  );
  const tidy = (values: ArrayLike<number>) =>
    triple(Array.from(values, (value) => Math.round(value * 100) / 100));
  return { position: tidy(position), rotation: tidy(rotation), scale: tidy(vec3d.sub(high, low)) };
}

/** Halves the way from a gravity at which `holds` is false to one at which it is true. */
async function firstThatHolds(holds: (gravity: number) => Promise<boolean>, bad: number, good: number) {
  while (Math.abs(good - bad) > 1) {
    const middle = Math.round((good + bad) / 2);
    if (await holds(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

function whyNot(attempts: readonly Attempt[], gravity: number): string | null {
  const faults = { short: 'short', long: 'too long', wide: 'wide' } as const;
  const complaints = Object.entries(faults).flatMap(([fault, word]) => {
    const names = having(fault as JumpFault, attempts);
    return names.length > 0 ? [`${word} for ${namesOf(names)}`] : [];
  });
  return complaints.length > 0
    ? `at gravity ${gravity / NORMAL} the flight is ${complaints.join(', and ')}`
    : null;
}

export async function fitToJump(
  pool: Pool,
  edited: Layout,
  { site, via }: Jump,
  options: RunOptions = {},
): Promise<Fit> {
  const earlier = zoneAt(
    edited.zones.filter(({ name }) => name === FITTED_NAME),
    middleOf(site),
  );
  const layout = earlier ? { ...edited, zones: edited.zones.filter((zone) => zone !== earlier) } : edited;
  const attemptsIn = async (tried: Layout): Promise<readonly Attempt[]> => {
    const classes = await flyClasses(pool, tried, { ...options, via });
    return jumpsOf({ classes, detours: [] }).find((jump) => jump.site.id === site.id)?.attempts ?? [];
  };

  const unaided = await attemptsIn(layout);
  if (unaided.length === 0) return { outcome: 'impossible', reason: 'no class gets as far as the jump' };
  if (whyNot(unaided, NORMAL) === null) return { outcome: 'needless', layout };
  const lighter = having('short', unaided).length > 0;
  if (!lighter && having('long', unaided).length === 0) {
    return { outcome: 'impossible', reason: 'the flight is wide, and gravity does not steer it' };
  }

  // Zones never combine, so the new one carries on what the zone round it does.
  const outer = zoneAt(layout.zones, middleOf(site)) ?? DEFAULT_ZONE;
  const { alignment, grip, drag } = outer;
  const box = createZone({ name: FITTED_NAME, alignment, grip, drag, ...boxOver(site, unaided, lighter) });
  const withGravity = (gravity: number) => {
    const zone = { ...box, gravity: gravity / NORMAL };
    return { zone, layout: { ...layout, zones: [...layout.zones, zone] } };
  };
  const rival = zoneAt(withGravity(NORMAL).layout.zones, middleOf(site));
  if (rival && rival.id !== box.id) {
    return {
      outcome: 'impossible',
      reason: `the smaller zone "${rival.name}" governs the gap; sweep its gravity instead`,
    };
  }
  const cured = async (gravity: number) =>
    having(lighter ? 'short' : 'long', await attemptsIn(withGravity(gravity).layout)).length === 0;
  const present = outer.zeroG ? 0 : Math.round(outer.gravity * NORMAL);
  const gravity = await firstThatHolds(cured, present, lighter ? LIGHTEST : HEAVIEST);
  const reason = whyNot(await attemptsIn(withGravity(gravity).layout), gravity);
  return reason === null ? { outcome: 'fitted', ...withGravity(gravity) } : { outcome: 'impossible', reason };
}
