// What the playtest draws on the track: the racing line, pins, and the marker under the plot's cursor.
import { vec3d } from 'wgpu-matrix';
import type { Pointer } from '../../../editor/drag.ts';
import { pixelOf } from '../../../editor/pointer-geometry.ts';
import type { View } from '../../../gpu/camera.ts';
import { mixColours, rgba } from '../../../gpu/colour.ts';
import { DrawList } from '../../../gpu/draw-list.ts';
import type { Triple } from '../../../math/vector.ts';
import { lapOf } from '../../../playtest/laps/find-lap.ts';
import type { Trace } from '../../../playtest/laps/trace.ts';
import type { LapReport, Mark } from '../../../playtest/reports.ts';
import { paintTarget } from '../../editing/handle-layer.ts';
import { type Box, covers } from '../../view/viewport.ts';
import { notify } from '../../widgets/notices.ts';
import { ownMarks } from '../detour-marks.ts';
import { CLASS_COLOURS, TONES } from '../look.ts';
import { type Playtesting, whenChanged } from '../playtesting.ts';
import { takeOffsOf } from '../take-offs.ts';
import { MARK_SCALE, stridesOf } from './marks.ts';

const [THRUSTING, COASTING, BRAKING] = [TONES.good, TONES.warning, TONES.error].map((tone) => rgba(tone));
const PIN_SIZE = { problem: 18, respawn: 16, 'wall-hit': 12, 'take-off': 12 };
const MOST_TAKE_OFFS = 100;
const TAKE_OFF_COLOUR = '#bfe9ff';
/** Units. A craft that is lost again and again would bury the place in pins. */
const RESPAWNS_APART = 40;
const OUTDATED_OPACITY = 0.35;
/** A pin's height over its width. */
const PIN_SHAPE = 1.5;

interface Pin {
  readonly kind: keyof typeof PIN_SIZE;
  readonly position: Triple;
  readonly colour: string;
  readonly text: string;
}

/** Green under thrust, amber when lifting off or using one airbrake, and red when braking with both. */
function drawLine(list: DrawList, trace: Trace): void {
  const { thrust, leftBrake, rightBrake } = trace.channels;
  const colourAt = (at: number) => {
    const easing = Math.max(1 - thrust[at], leftBrake[at], rightBrake[at]);
    return mixColours(
      mixColours(THRUSTING, COASTING, easing),
      BRAKING,
      Math.min(leftBrake[at], rightBrake[at]),
    );
  };
  for (const { from, to, at } of stridesOf(trace)) list.line(from, to, colourAt(at - 1), 3, colourAt(at));
}

function markPins({ speedClass, marks }: LapReport, way = ''): Pin[] {
  // To be lost on another route is a warning.
  const lost = way ? TONES.warning : TONES.error;
  const shown: Mark[] = [];
  for (const mark of marks) {
    const near = ({ kind, position }: Mark) =>
      kind === 'respawn' && vec3d.dist(position, mark.position) < RESPAWNS_APART;
    if (mark.kind !== 'respawn' || !shown.some(near)) shown.push(mark);
  }
  return shown.map(({ kind, position }) => ({
    kind,
    position,
    colour: kind === 'respawn' ? lost : CLASS_COLOURS[speedClass],
    text: `${speedClass} ${kind === 'respawn' ? 'leaves the track here, and is respawned' : 'hits the wall here'}${way}`,
  }));
}

function pinsOf({ live: { result, verdict } }: Playtesting): Pin[] {
  const marks = result
    ? [
        ...result.detours.flatMap((detour) =>
          ownMarks(result, detour).flatMap((lap) => markPins(lap, `, by way of route ${detour.route}`)),
        ),
        ...result.classes.flatMap((lap) => markPins(lap)),
      ]
    : [];
  const takeOffs = (result?.classes ?? []).flatMap((lap) =>
    takeOffsOf(lap)
      .slice(0, MOST_TAKE_OFFS)
      .map(
        ({ position, seconds }): Pin => ({
          kind: 'take-off',
          position,
          colour: TAKE_OFF_COLOUR,
          text: `${lap.speedClass} takes off here, for ${seconds.toFixed(1)} s`,
        }),
      ),
  );
  // Every track is open while it is being drawn, and its end is plain to see.
  const placed = verdict.problems.filter(({ kind }) => kind !== 'open-circuit');
  return [
    ...takeOffs,
    ...marks,
    ...placed.map(
      ({ position, severity, message }): Pin => ({
        kind: 'problem',
        position,
        colour: TONES[severity],
        text: message,
      }),
    ),
  ];
}

/** A pin's head stands above its point. */
function headOf(view: View, { kind, position }: Pin): Box[] {
  const pixel = pixelOf(view, position);
  const width = PIN_SIZE[kind];
  const height = PIN_SHAPE * width;
  return pixel ? [{ left: pixel[0] - width / 2, top: pixel[1] - height, width, height }] : [];
}

const isOnPin = ({ x, y, view }: Pointer, pin: Pin) => headOf(view, pin).some((head) => covers(head, x, y));

export function installMarksLayer(playtesting: Playtesting): void {
  const { app, live } = playtesting;
  const [line, pinList] = [new DrawList('world'), new DrawList('top')];
  let pins: Pin[] = [];
  const updateLine = whenChanged(
    () => [playtesting.settings.line && lapOf(live.result, playtesting.focus, app.session.activeRoute?.id)],
    () => {
      const trace = lapOf(live.result, playtesting.focus, app.session.activeRoute?.id)?.trace;
      line.clear();
      if (trace && playtesting.settings.line) drawLine(line, trace);
      app.viewport.invalidate();
    },
  );
  const updatePins = whenChanged(
    () => [live.result, live.verdict, playtesting.settings.pins, live.slow],
    () => {
      const had = pins.length;
      pins = playtesting.settings.pins ? pinsOf(playtesting) : [];
      pinList.clear();
      const { oldProblems, oldLaps } = playtesting.standing;
      for (const { position, colour, kind } of pins) {
        const faded = live.slow && (kind === 'problem' ? oldProblems : oldLaps);
        const scale = kind === 'take-off' || kind === 'wall-hit' ? MARK_SCALE : 0;
        pinList.marker(position, rgba(colour, faded ? OUTDATED_OPACITY : 1), PIN_SIZE[kind], 'pin', scale);
      }
      if (had + pins.length > 0) app.viewport.invalidate();
    },
  );
  playtesting.follow(updateLine);
  playtesting.follow(updatePins);
  app.viewport.addLayer({
    lists: [line, pinList],
    paint(context, view) {
      if (playtesting.cursor)
        paintTarget(context, view, playtesting.cursor, CLASS_COLOURS[playtesting.focus]);
    },
    marks: (view) => pins.flatMap((pin) => headOf(view, pin)),
    click(pointer) {
      const [first, ...details] = new Set(
        pins
          .filter((pin) => isOnPin(pointer, pin) && (pin.kind === 'problem' ? !live.outdated : live.current))
          .map(({ text }) => playtesting.named(text))
          .reverse(),
      );
      if (first) notify(first, { details: details.slice(0, 5) });
      return first !== undefined;
    },
  });
}
