// Routes' names. Messages are worded with numbers, and get the names only as they are shown: that way nothing which
// is flown or found depends on a name, and renaming outdates no result.
import type { Layout, Route } from '../layout/layout.ts';
import { findRoute } from '../layout/lookup.ts';

/** A longer name is cut short in messages. */
const LONGEST_SHOWN = 40;

/** What is in quotes is the user's own, such as a zone's name. */
const MENTION = /"[^"]*"|\b[Rr]oute (\d+)\b/g;

/** On one line. Empty if it has none. */
export function shownName(route: Route | undefined): string {
  const name = (route?.name ?? '').replace(/[\p{Cc}\s]+/gu, ' ').trim();
  const letters = [...name.slice(0, 2 * LONGEST_SHOWN + 1)];
  return letters.length > LONGEST_SHOWN ? `${letters.slice(0, LONGEST_SHOWN).join('')}…` : name;
}

export const withName = (text: string, route: Route | undefined): string =>
  shownName(route) ? `${text} (${shownName(route)})` : text;

/** "1 (Pit lane)", or "1". */
export const numberAndName = ({ routes }: Layout, index: number): string =>
  withName(`${index}`, routes[index]);

/** Makes each "route 1" into "route 1 (Pit lane)". The numbers are those of `numbered`, which may be an earlier layout. */
export function withRouteNames(text: string, layout: Layout, numbered = layout): string {
  return text.replace(MENTION, (mention, index?: string) => {
    const route = index === undefined ? undefined : numbered.routes[Number(index)];
    return withName(mention, route && (findRoute(layout, route.id) ?? route));
  });
}

/** Differs whenever a name does, for whatever shows them. */
export const routeNamesKey = ({ routes }: Layout): string => routes.map(({ name }) => name).join('\n');

/** For a route that is made from another: "Pit lane 2", if "Pit lane" is taken. */
export function freeRouteName(routes: readonly Route[], name = ''): string {
  const taken = new Set(routes.map((route) => route.name));
  const stem = name.replace(/ \d+$/, '');
  let free = name;
  for (let number = 2; name && taken.has(free); number++) free = `${stem} ${number}`;
  return free;
}
