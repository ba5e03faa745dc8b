import { selectedCrossing } from '../../../editor/picking.ts';
import type { Session } from '../../../editor/session.ts';
import { hexWord } from '../../../rules/flags.ts';
import { explainImpossible } from '../../../track/checks/crossing-problems.ts';
import type { Crossing, CrossingOutcome } from '../../../track/crossings/crossing.ts';
import { numberAndName, routeNamesKey, withRouteNames } from '../../../track/route-names.ts';
import { el, setChildren } from '../../widgets/dom.ts';
import type { Form } from '../../widgets/form.ts';

const OUTCOMES: Readonly<Record<CrossingOutcome, string>> = {
  solved: 'Solved by a rule',
  impossible: 'Impossible',
  replaced: 'One route replaces the other',
  'same-network': 'One network: no rule is needed',
};

function factsOf({ layout }: Session, crossing: Crossing): (Node | string)[][] {
  const { outcome, routes, networks, angle, flags, rule, source } = crossing;
  const words = routes.map((id, i) => [
    `${networks[i]}, route ${numberAndName(
      layout,
      layout.routes.findIndex((route) => route.id === id),
    )}`,
    el('code', {}, hexWord(flags[i])),
  ]);
  return [
    ['Outcome', el('span', outcome, OUTCOMES[outcome])],
    ['Angle', `${angle.toFixed(1)}°`],
    ...words,
    ...(rule
      ? [['Piece', `${hexWord(rule.id)}, turned ${90 * rule.rotation}°${rule.flip ? ', flipped' : ''}`]]
      : []),
    ...(source ? [['Rule', `${source.file}, line ${source.line}`], [el('code', {}, source.text)]] : []),
    ...(outcome === 'impossible'
      ? [[`${withRouteNames(explainImpossible(crossing, layout), layout)}.`]]
      : []),
  ];
}

/** How the selected crossing was classified, and the line of the rules that decided it. */
export function addCrossingDetails(form: Form, session: Session): void {
  const facts = el('div', { id: 'crossing-details', className: 'facts' });
  let shown: { crossing: Crossing; names: string } | undefined;
  form.add(facts);
  form.showWhile(() => selectedCrossing(session) !== undefined);
  form.follow(() => {
    const crossing = selectedCrossing(session);
    const names = routeNamesKey(session.layout);
    if (!crossing || (crossing === shown?.crossing && names === shown.names)) return;
    shown = { crossing, names };
    setChildren(
      facts,
      ...factsOf(session, crossing).map((cells) => el('p', {}, ...cells.map((cell) => el('span', {}, cell)))),
    );
  });
}
