import { counted } from '../../../formats/io/text.ts';
import { placeName } from '../../../playtest/wording.ts';
import { PROBLEM_TITLES, type Problem } from '../../../track/checks/problem.ts';
import { el, setChildren } from '../../widgets/dom.ts';
import { iconButton } from '../../widgets/icons.ts';
import { type Playtesting, whenChanged } from '../playtesting.ts';

const MOST_LISTED = 40;

/** A run-up long enough to see the place coming, in units. */
const APPROACH = 50;

function flyUpTo({ app: { session, features } }: Playtesting, { route, node }: Problem): void {
  let span = session.track.spansOf(session.layout.routes[route]?.id).at(node);
  for (
    let length = 0, steps = 0;
    span?.previous && !span.previous.isGap && length < APPROACH && steps < APPROACH;
    steps++
  ) {
    span = span.previous;
    length += span.length;
  }
  if (span) void features.play?.flyFrom({ span, section: 0 });
}

function entry(playtesting: Playtesting, problem: Problem): HTMLElement {
  const { kind, severity, message, route, node } = problem;
  const { session } = playtesting.app;
  const hasFloor = node < session.track.spansOf(session.layout.routes[route]?.id).length;
  const row = el(
    'li',
    `problem ${severity}`,
    el(
      'button',
      {
        className: 'problem-text',
        title: `Show the place of this ${severity}`,
        onclick: () => playtesting.goTo(problem),
      },
      el('span', 'problem-title', el('b', {}, PROBLEM_TITLES[kind]), el('span', 'quiet', placeName(problem))),
      el('span', 'problem-message', message),
    ),
    hasFloor && iconButton('play', 'Fly up to it', () => flyUpTo(playtesting, problem)),
  );
  row.dataset.kind = kind;
  return row;
}

function contentOf(playtesting: Playtesting): HTMLElement[] {
  const { problems, problemCount } = playtesting.live;
  if (problemCount === 0) {
    const text =
      'Folds, low clearances, abrupt rolls, missing maglock, loose ends, impossible crossings and jumps that a class misses are listed here after every edit.';
    return [el('header', {}, el('h2', 'good', 'No problems'), el('p', 'quiet', text))];
  }
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const counts = [
    errors > 0 && counted(errors, 'error'),
    problemCount > errors && counted(problemCount - errors, 'warning'),
  ];
  const unlisted = problemCount - Math.min(problems.length, MOST_LISTED);
  return [
    el(
      'header',
      {},
      el(
        'h2',
        errors > 0 ? 'error' : 'warning',
        problemCount > problems.length ? counted(problemCount, 'problem') : counts.filter(Boolean).join(', '),
      ),
      el('p', 'quiet', errors > 0 ? 'An error stops a lap.' : 'None of these stops a lap.'),
    ),
    el('ul', {}, ...problems.slice(0, MOST_LISTED).map((problem) => entry(playtesting, problem))),
    el(
      'p',
      'empty',
      unlisted > 0 && `And ${unlisted.toLocaleString('en-US')} more, which “hoverline check” lists.`,
    ),
  ];
}

export function mount(playtesting: Playtesting, body: HTMLElement): () => void {
  const { app, live } = playtesting;
  const list = whenChanged(
    () => [live.problems],
    () => setChildren(body, ...contentOf(playtesting)),
  );
  return () => {
    list();
    const selected = app.session.selectedNodes.at(-1);
    for (const [i, row] of body.querySelectorAll('.problem').entries()) {
      const { route, node } = live.problems[i];
      row.classList.toggle('current', route === selected?.routeIndex && node === selected.nodeIndex);
    }
  };
}
