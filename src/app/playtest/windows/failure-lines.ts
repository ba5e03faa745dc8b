import type { Layout } from '../../../layout/layout.ts';
import type { Failure, LapReport } from '../../../playtest/reports.ts';
import { describeFailure, failingAlike } from '../../../playtest/wording.ts';
import { el } from '../../widgets/dom.ts';
import type { Playtesting } from '../playtesting.ts';

/** Why and where classes fail, as buttons that go there. Classes that fail alike share a line. */
export function failureLines(
  playtesting: Playtesting,
  flown: Layout,
  classes: readonly LapReport[],
): HTMLElement[] {
  return Array.from(failingAlike(classes, describeFailure), ([text, laps]) => {
    const names = laps.length === classes.length ? 'All' : laps.map((lap) => lap.speedClass).join(', ');
    const failure = laps[0].failure as Failure;
    const onclick = () => playtesting.goTo(failure, flown);
    return el(
      'button',
      { className: 'failure', title: 'Show the place', onclick },
      el('b', {}, `${names}: `),
      playtesting.named(text[0].toLowerCase() + text.slice(1), flown),
      failure.reason && el('span', 'quiet', `. ${playtesting.named(failure.reason, flown)}`),
    );
  });
}
