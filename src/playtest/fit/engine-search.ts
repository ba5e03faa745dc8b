// Searches for the engine multiplier that suits one class at a jump. More engine is taken to carry it further.
import { fliesTrue } from '../jumps/jump-report.ts';
import { having, lastPassing, leastLevelMargin, type Probe } from './fitting.ts';

/** The engine is tried in twentieths. */
const USUAL = 20;
/** The search goes by these, since far too much engine can fail as too little does: in a wall on the run-up. */
const STRONGER = [25, 30, 40, 60, 80, 120];
const WEAKER = [16, 12, 8, 4, 0];
/** A class that is held back gets this share of the most engine at which it does not overshoot. */
const SPARE_ENGINE = 0.9;

type Test = (probe: Probe) => boolean;

/** Whether it needs no help: it flies true, with half the room that a fit would give. */
export const clearsWell = ({ attempts }: Probe, spare: number): boolean =>
  attempts.every(fliesTrue) && leastLevelMargin(attempts) >= spare / 2;

const overshoots: Test = ({ attempts }) => having('long', attempts).length > 0;
const isTooMuch: Test = (probe) =>
  overshoots(probe) ||
  probe.harm !== null ||
  probe.attempts.length === 0 ||
  having('blocked', probe.attempts).length > 0;

/** The best that there is, which may still not land. `unaided` is the class's flight at its usual engine. */
export async function searchEngine(
  unaided: Probe,
  spare: number,
  fly: (engine: number) => Promise<Probe>,
): Promise<number> {
  if (clearsWell(unaided, spare)) return 1;
  const known = new Map<number, Probe>();
  const passes = (test: Test) => async (engine: number) => {
    known.set(engine, known.get(engine) ?? (await fly(engine / USUAL)));
    return test(known.get(engine) as Probe);
  };
  /** The nearest to the usual that passes, or else the last that is tried. */
  const first = async (rungs: readonly number[], test: Test) => {
    let failed = USUAL;
    for (const rung of rungs) {
      if (await passes(test)(rung)) return lastPassing(passes(test), rung, failed);
      failed = rung;
    }
    return failed;
  };
  const hasRoom: Test = ({ attempts }) =>
    having('short', attempts).length === 0 && leastLevelMargin(attempts) >= spare;

  if (overshoots(unaided)) {
    const most = await first(WEAKER, (probe) => !overshoots(probe));
    const eased = Math.floor(most * SPARE_ENGINE);
    return ((await passes((probe) => hasRoom(probe) && !isTooMuch(probe))(eased)) ? eased : most) / USUAL;
  }
  const least = await first(STRONGER, (probe) => hasRoom(probe) || isTooMuch(probe));
  return ((await passes(isTooMuch)(least)) ? least - 1 : least) / USUAL;
}
