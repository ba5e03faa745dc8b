import { endsNearStart } from '../../../edits/near-closure.ts';
import type { Layout } from '../../../layout/layout.ts';
import { placeName } from '../../../playtest/wording.ts';
import { PROBLEM_TITLES, type Problem } from '../../../track/checks/problem.ts';
import { routeNamesKey } from '../../../track/route-names.ts';
import { close } from '../../files/offer-to-close.ts';
import { commandButton } from '../../widgets/buttons.ts';
import { el, setChildren, setText } from '../../widgets/dom.ts';
import { iconButton } from '../../widgets/icons.ts';
import { attempt } from '../../widgets/notices.ts';
import { type Playtesting, whenChanged } from '../playtesting.ts';
import { awaitsAsking, excuseOf, showStanding } from '../standing.ts';

const MOST_LISTED = 40;

/** A run-up long enough to see the place coming, in units. */
const APPROACH = 50;

function flyUpTo(playtesting: Playtesting, judged: Layout, problem: Problem): void {
  const found = playtesting.locate(problem, judged);
  let span = found && playtesting.app.session.track.spanFrom(found.place.node.id);
  for (
    let length = 0, steps = 0;
    span?.previous && !span.previous.isGap && length < APPROACH && steps < APPROACH;
    steps++
  ) {
    span = span.previous;
    length += span.length;
  }
  if (span) void playtesting.app.features.play?.flyFrom({ span, section: 0 });
}

/** An open track may be all but closed or be meant so, unless it has nothing to fly or is marked already. */
function waysOut({ app: { session, commands } }: Playtesting, { kind }: Problem): HTMLElement[] {
  const { lap } = session.track;
  if (kind !== 'open-circuit' || lap.closed || lap.legs.length === 0 || session.layout.sprint) return [];
  const button = (id: string, label: string, onclick = () => commands.run(id)) =>
    el('button', { className: 'button way-out', title: commands.get(id).description, onclick }, label);
  const sprint = button('route.sprint', 'Make It a Sprint');
  // At once, where the command would first wait for its code.
  const circuit = button('route.close-circuit', 'Close the Circuit', () => attempt(() => close(session)));
  return endsNearStart(lap) ? [circuit, sprint] : [sprint];
}

function entry(playtesting: Playtesting, judged: Layout, problem: Problem): HTMLElement {
  const { kind, severity, message, route, node, stretch } = problem;
  const hasFloor = node < playtesting.app.session.track.spansOf(judged.routes[route]?.id).length;
  const row = el(
    'li',
    `problem ${severity}`,
    el(
      'button',
      {
        className: 'problem-text',
        title: stretch ? `Select every node of this ${severity}` : `Show the place of this ${severity}`,
        onclick: () => {
          playtesting.goTo(problem, judged);
          if (kind === 'impossible-crossing')
            playtesting.app.features.editing?.showCrossing(problem.position);
        },
      },
      el(
        'span',
        'problem-title',
        el('b', {}, PROBLEM_TITLES[kind]),
        el('span', 'quiet', playtesting.named(placeName(problem), judged)),
      ),
      el('span', 'problem-message', playtesting.named(message, judged)),
    ),
    hasFloor && iconButton('play', 'Fly up to it', () => flyUpTo(playtesting, judged, problem)),
    ...waysOut(playtesting, problem),
  );
  row.dataset.kind = kind;
  return row;
}

function listOf(playtesting: Playtesting): (HTMLElement | false)[] {
  const { judged, verdict } = playtesting.live;
  const { problems, errors, warnings } = verdict;
  if (!judged) return [];
  const listed = problems.slice(0, MOST_LISTED);
  const unlisted = errors + warnings - listed.length;
  return [
    el('ul', {}, ...listed.map((problem) => entry(playtesting, judged, problem))),
    unlisted > 0 &&
      el('p', 'empty', `And ${unlisted.toLocaleString('en-US')} more, which “hoverline check” lists.`),
  ];
}

function remarkOf({ live, standing, app }: Playtesting): string {
  const { errors, warnings } = live.verdict;
  const { sprint } = app.session.layout;
  if (standing.unflown) return excuseOf(standing, live);
  if (errors > 0)
    return live.result?.classes.every(({ finished }) => finished)
      ? 'Every class finishes, in spite of that.'
      : `An error stops a class on the ${sprint ? 'sprint' : 'lap'}.`;
  if (warnings > 0) return `None of these stops a class on the ${sprint ? 'sprint' : 'lap'}.`;
  return 'Every class has flown every way through the track, and its geometry is sound.';
}

export function mount(playtesting: Playtesting, body: HTMLElement): () => void {
  const { app, live } = playtesting;
  const [headline, remark, list] = [el('h2', 'toned'), el('p', 'quiet'), el('div', 'results')];
  const flyNow = commandButton(app, 'playtest.now');
  body.append(el('header', {}, headline, remark, flyNow), list);
  const updateList = whenChanged(
    () => [live.verdict, routeNamesKey(app.session.layout)],
    () => setChildren(list, ...listOf(playtesting)),
  );
  return () => {
    const { standing } = playtesting;
    setText(headline, standing.unflown === 'empty' ? 'No track yet' : standing.headline);
    setText(remark, remarkOf(playtesting));
    showStanding(headline, standing);
    flyNow.hidden = !awaitsAsking(standing);
    list.classList.toggle('outdated', standing.oldProblems);
    updateList();
    const selected = app.session.selection.nodes.at(-1);
    for (const [i, row] of list.querySelectorAll('.problem').entries()) {
      const { route, node } = live.verdict.problems[i];
      row.classList.toggle(
        'current',
        selected !== undefined && selected === live.judged?.routes[route]?.nodes[node]?.id,
      );
    }
  };
}
