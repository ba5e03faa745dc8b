// Each class's flight over each jump, labelled with its margin.
import type { View } from '../../../gpu/camera.ts';
import { rgba } from '../../../gpu/colour.ts';
import { DrawList } from '../../../gpu/draw-list.ts';
import type { Triple } from '../../../math/vector.ts';
import { gradeOf, isSound } from '../../../playtest/jumps/jump-report.ts';
import { remarkOn, showsMargin } from '../../../playtest/jumps/jump-wording.ts';
import { type Attempt, allAttempts, type Jump, padlessOf } from '../../../playtest/jumps/jumps.ts';
import type { Box } from '../../view/viewport.ts';
import { CLASS_COLOURS, plusMinus, speedsThatWork, TONES, toneOf } from '../look.ts';
import { type Playtesting, whenChanged } from '../playtesting.ts';
import { paintCallouts } from './callouts.ts';
import { MARK_SCALE } from './marks.ts';

/** A jump that is smaller than this on the screen, in pixels, has no room for labels. */
const SMALLEST_LABELLED = 90;
const MOST_LABELLED = 3;
const PADLESS_OPACITY = 0.4;

/** Jumps in a row share one flight, which is drawn once. */
const hasArcs = (jump: Jump) =>
  allAttempts(jump).some(({ arc, carriedOver }) => arc.length > 0 && !carriedOver);

/** The flights with the pads missed that end otherwise than those with them. */
const tellingPadless = (attempts: readonly Attempt[]) =>
  padlessOf(
    attempts.filter((attempt) => attempt.withoutPads && gradeOf(attempt.withoutPads) !== gradeOf(attempt)),
  );

function drawArc(list: DrawList, attempt: Attempt, focus: string, opacity: number): void {
  const { arc, speedClass } = attempt;
  if (arc.length === 0) return;
  const colour = rgba(CLASS_COLOURS[speedClass], opacity);
  list.polyline(arc, colour, speedClass === focus ? 3 : 1.75);
  if (isSound(attempt)) list.marker(arc[arc.length - 1], colour, 9, 'disc', MARK_SCALE);
  else list.marker(arc[arc.length - 1], rgba(TONES[toneOf(attempt)], opacity), 13, 'cross');
}

function drawArcs(list: DrawList, jumps: readonly Jump[], focus: string): void {
  const attempts = jumps.flatMap(allAttempts);
  for (const attempt of tellingPadless(attempts)) drawArc(list, attempt, focus, PADLESS_OPACITY);
  for (const attempt of attempts) drawArc(list, attempt, focus, 1);
}

function isLarge(view: View, { site, attempts }: Jump): boolean {
  const [from, to]: Triple[] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  const last = attempts.at(-1);
  const far = (last?.landed && last.arc.at(-1)) || site.landing;
  if (!view.project(site.position, from) || !view.project(far, to)) return false;
  const onScreen = [from, to].some(([x, y]) => x > 0 && y > 0 && x < view.width && y < view.height);
  return onScreen && Math.hypot(to[0] - from[0], to[1] - from[1]) > SMALLEST_LABELLED;
}

function labelJump(
  context: CanvasRenderingContext2D,
  view: View,
  { site, attempts }: Jump,
  playtesting: Playtesting,
  labels: Box[],
): void {
  const { focus, live } = playtesting;
  const drawn = attempts.filter(({ arc }) => arc.length > 0);
  const padless = tellingPadless(drawn);
  const margins = [...drawn, ...padless].map((attempt) => {
    const { arc, speedClass, margin } = attempt;
    const colour = CLASS_COLOURS[speedClass];
    const text = [
      speedClass,
      padless.includes(attempt) && 'without pads',
      showsMargin(attempt) && plusMinus(margin, 1),
      playtesting.named(remarkOn(attempt), live.result?.layout),
    ]
      .filter(Boolean)
      .join(' ');
    return {
      point: arc[arc.length - 1],
      text,
      colour,
      textColour: isSound(attempt) ? colour : TONES[toneOf(attempt)],
    };
  });
  paintCallouts(context, view, margins, site.position, labels);
  const own = drawn.find(({ speedClass }) => speedClass === focus);
  if (!own) return;
  const needs = own.workingSpeeds ? `needs ${speedsThatWork(own)}` : 'no speed lands';
  const colour = CLASS_COLOURS[own.speedClass];
  const text = `Speed ${own.takeOffSpeed.toFixed(1)}, ${needs}`;
  paintCallouts(
    context,
    view,
    [{ point: site.position, text, colour, textColour: colour }],
    site.landing,
    labels,
  );
}

export function installArcsLayer(playtesting: Playtesting): void {
  const { viewport } = playtesting.app;
  const list = new DrawList('through');
  let jumps: readonly Jump[] = [];
  const update = whenChanged(
    () => [playtesting.live.result, playtesting.focus, playtesting.settings.arcs],
    () => {
      const had = jumps.length;
      jumps = (playtesting.settings.arcs && playtesting.live.result?.jumps.filter(hasArcs)) || [];
      list.clear();
      drawArcs(list, jumps, playtesting.focus);
      if (had + jumps.length > 0) viewport.invalidate();
    },
  );
  playtesting.follow(update);
  // Arcs keep up with a drag, which the panels do not.
  playtesting.changed.on(update);
  viewport.addLayer({
    lists: [list],
    paint(context, view, labels) {
      const large = jumps.filter((jump) => isLarge(view, jump)).slice(0, MOST_LABELLED);
      for (const jump of large) labelJump(context, view, jump, playtesting, labels);
    },
  });
}
