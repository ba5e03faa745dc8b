// What the chips, the windows and the pins say of the layout as it is now. They all read this, so they agree.
import type { Session } from '../../editor/session.ts';
import { headlineOf, type Verdict } from '../../playtest/verdict/verdict.ts';
import type { LivePlaytest } from './live.ts';

export interface Standing {
  /** `good` only for a layout at rest that has been flown as it is. */
  readonly tone: Verdict['tone'];
  readonly headline: string;
  /** The headline of a layout that has no fault of geometry, and has not been flown. */
  readonly notFlown: string;
  /** Why the layout has not been flown, unless it has been, or will have been in a moment. */
  readonly unflown: 'empty' | 'flying' | 'off' | 'too-large' | 'trouble' | null;
  /** Whether the problems and the laps on show are an earlier layout's, and have been for long enough to fade. */
  readonly oldProblems: boolean;
  readonly oldLaps: boolean;
}

function whyUnflown({ layout }: Session, live: LivePlaytest): Standing['unflown'] {
  const { result, asked, busy, slow, trouble, automatic, tooLarge } = live;
  if (layout.routes.every(({ nodes }) => nodes.length === 0)) return 'empty';
  if (live.current) return null;
  // Until a wait is long, the words stay as they were: changing them at every edit would be a flicker.
  if (result && !slow) return null;
  if (asked) return 'flying';
  if (trouble && !(busy && slow)) return 'trouble';
  if (!automatic) return 'off';
  return tooLarge ? 'too-large' : 'flying';
}

export function standingOf(session: Session, live: LivePlaytest): Standing {
  const { verdict, outdated, current, result, slow } = live;
  const unflown = whyUnflown(session, live);
  // A drag's results are now behind and now level, and would blink if that were shown.
  const dragging = session.layout !== session.settledLayout;
  const notFlown = session.undoLabel || session.redoLabel ? 'Not flown since the last edit' : 'Not flown yet';
  const clean = verdict.errors + verdict.warnings === 0;
  return {
    tone: verdict.tone === 'good' && (dragging || !current) ? 'unflown' : verdict.tone,
    headline:
      clean && (unflown || !verdict.flown)
        ? notFlown
        : headlineOf(unflown ? { ...verdict, flown: false } : verdict),
    notFlown,
    unflown,
    oldProblems: dragging || (outdated && slow),
    oldLaps: result !== null && (dragging || (!current && slow)),
  };
}

/** A sentence on why there are no laps for the layout as it is. */
export function excuseOf({ unflown }: Standing, { trouble }: LivePlaytest): string {
  const excuses = {
    empty: 'Draw some track, and all five classes fly it after every edit.',
    flying: 'Flying all five classes…',
    off: 'Playtest Every Edit is off, so only its geometry is checked.',
    'too-large': 'It is too large to fly after every edit, so only its geometry is checked.',
    trouble: `The playtest stopped: ${trouble}`,
  };
  return unflown ? excuses[unflown] : '';
}

/** Whether to offer Playtest Now. */
export const awaitsAsking = ({ unflown }: Standing): boolean =>
  unflown === 'off' || unflown === 'too-large' || unflown === 'trouble';

/** Gives an element the tone, which its style sheet fades to so slowly that a quick run passes unseen. */
export function showStanding(element: HTMLElement, { tone }: Standing): void {
  if (element.dataset.tone !== tone) element.dataset.tone = tone;
}
