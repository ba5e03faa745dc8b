// Holds the verdict to what docs/playtest.md claims of it. HOVERLINE_SURVEY=full runs the size that it quotes.
import { expect, test } from 'vitest';
import { useJudging } from './support.js';

const FULL = process.env.HOVERLINE_SURVEY === 'full';
const LAYOUTS = FULL ? 2000 : 50;
const ALWAYS_ERRORS = ['open-circuit', 'impossible-crossing'];

const judging = useJudging();

function isNear({ layout, damage, classes }, { route, node }) {
  const count = layout.routes[0].nodes.length;
  const within = (other) => Math.min(Math.abs(other - node), count - Math.abs(other - node)) <= 2;
  const atFailure = classes.some(({ failure }) => failure?.route === route && within(failure.node));
  return atFailure || (route === 0 && damage.some(({ nodes }) => nodes.some(within)));
}

test(`on ${LAYOUTS} damaged layouts, a class fails exactly when an error near the place says why`, {
  timeout: FULL ? 0 : undefined,
}, async () => {
  const tally = { failing: 0, errors: 0, unexplained: 0, kinds: {} };
  const wrong = [];
  for (let seed = 0; seed < LAYOUTS; seed++) {
    const result = await judging.judgeSeed(seed);
    const { problems, classes, detours, failing, tone } = result;
    const complain = (about) => wrong.push(`seed ${seed}: ${about}`);
    const errors = problems.filter(({ severity }) => severity === 'error');
    const stoppages = errors.filter(
      ({ kind, message }) => !ALWAYS_ERRORS.includes(kind) || / stuck| off;/.test(message),
    );
    const failed = classes.filter(({ finished }) => !finished).map(({ speedClass }) => speedClass);
    if (`${failed}` !== `${failing}`) complain(`the playtest fails ${failed}, and plain races ${failing}`);
    if (failing.length > 0 !== stoppages.length > 0)
      complain(`${failing} fail, with ${stoppages.length} errors`);
    for (const speedClass of failing) {
      const named = new RegExp(`${speedClass}|every class`, 'i');
      if (!stoppages.some(({ message }) => named.test(message))) complain(`no error names ${speedClass}`);
    }
    for (const error of stoppages) {
      if (!isNear(result, error))
        complain(`${error.kind} at node ${error.node} is far from the damage and the failure`);
      if (!/.; ./.test(error.message)) complain(`${error.kind} gives no way out`);
      tally.kinds[error.kind] = (tally.kinds[error.kind] ?? 0) + 1;
    }
    const laps = detours.flatMap((detour) => detour.classes);
    if (laps.some(({ finished, lapTime }) => finished === (lapTime === null)))
      complain('a time is not of a finished lap');
    if (laps.some(({ finished }) => !finished) && tone === 'good')
      complain('a detour fails, and all is well');
    tally.failing += Number(failing.length > 0);
    tally.errors += stoppages.length;
  }
  tally.unexplained = tally.kinds['lap-fails'] ?? 0;
  if (FULL) console.log(tally);
  expect(wrong).toEqual([]);
  expect(tally.failing).toBeGreaterThan(LAYOUTS / 5);
  expect(tally.failing).toBeLessThan(LAYOUTS * 0.8);
  expect(tally.unexplained).toBeLessThanOrEqual(tally.errors / 20);
});
