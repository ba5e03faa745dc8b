import { clamp, DEGREE } from '../../../math/scalar.ts';
import { PlanView, type Stroke, type StrokeKind } from '../../../play/plan-view.ts';
import type { DrawnPose } from '../../../sim/craft/drawn-pose.ts';
import { RING } from '../../../track/rings/ring-layout.ts';
import { ringValue } from '../../../track/rings/rings.ts';
import type { Track } from '../../../track/track.ts';
import { el } from '../../widgets/dom.ts';

/** The map is laid out on a square of this side, and the stylesheet scales it. */
const SIZE = 200;
const MARGIN = 10;
/** Pixels of the canvas to one of the map's: sharp on dense displays too. */
const DENSITY = 2;
const START_LINE_REACH = 7;

const OUTLINE = { colour: 'rgb(6 10 18 / 0.85)', width: 8, dashes: [] };
const PENS: Record<StrokeKind, { colour: string; width: number; dashes: number[] }> = {
  floor: { colour: '#e4e9f2', width: 3.5, dashes: [] },
  maglock: { colour: '#5aa2ff', width: 3.5, dashes: [] },
  pit: { colour: '#4fdc9a', width: 3.5, dashes: [] },
  jump: { colour: '#ffb020', width: 2, dashes: [2, 2] },
  teleporter: { colour: '#e055ff', width: 2, dashes: [3, 4] },
};

function trace(
  context: CanvasRenderingContext2D,
  points: Stroke['points'],
  pen: (typeof PENS)[StrokeKind],
): void {
  context.strokeStyle = pen.colour;
  context.lineWidth = pen.width;
  context.setLineDash(pen.dashes);
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  context.stroke();
}

type MarkerKind = 'craft' | 'ghost' | 'rival';

/** In tenths of a per cent of the map, from its middle. */
const stepsOf = (pixel: number) => Math.round(1000 * (clamp(pixel, 0, SIZE) / SIZE - 0.5));

/** A craft on the map. It is touched only where it has changed. */
class Marker {
  /** Apart from what moves, whose style is then only a transform and quick to work out again. */
  private readonly shape = el('i', 'hud-mark');
  readonly element = el('div', { hidden: true }, this.shape);
  private kind = '';
  private colour = '';
  private shown = false;

  dress(kind: MarkerKind, colour: string, shown: boolean): void {
    const { element } = this;
    if (kind !== this.kind) element.className = `hud-marker ${kind}`;
    if (colour !== this.colour) this.shape.style.background = colour;
    if (shown !== this.shown) element.hidden = !shown;
    this.kind = kind;
    this.colour = colour;
    this.shown = shown;
  }

  move({ position, forward }: DrawnPose, plan: PlanView): void {
    const place = `translate(${stepsOf(plan.x(position)) / 10}%,${stepsOf(plan.y(position)) / 10}%)`;
    // A rival is a disc.
    const turn =
      this.kind === 'rival' ? '' : `rotate(${Math.round(Math.atan2(forward[0], forward[2]) / DEGREE)}deg)`;
    this.element.style.transform = place + turn;
  }
}

/** The track is drawn once. Craft are elements that slide over it. */
export class Minimap {
  private readonly canvas = el('canvas', { width: SIZE * DENSITY, height: SIZE * DENSITY });
  readonly element = el('div', 'hud-minimap', this.canvas);
  private readonly markers: Marker[] = [];
  private drawn: { readonly track: Track; readonly revision: number; readonly plan: PlanView } | null = null;

  show(track: Track): void {
    if (track !== this.drawn?.track || track.revision !== this.drawn.revision)
      this.drawn = { track, revision: track.revision, plan: this.draw(track) };
  }

  /** Moves the marker of that number, or hides it if there is no pose. */
  mark(index: number, kind: MarkerKind, pose: DrawnPose | null, colour = ''): void {
    const { markers, drawn } = this;
    if (!markers[index]) {
      markers[index] = new Marker();
      this.element.append(markers[index].element);
    }
    markers[index].dress(kind, colour, pose !== null);
    if (pose && drawn) markers[index].move(pose, drawn.plan);
  }

  unmark(): void {
    for (const marker of this.markers.splice(0)) marker.element.remove();
  }

  private draw(track: Track): PlanView {
    const plan = new PlanView(track, SIZE, MARGIN);
    const context = this.canvas.getContext('2d') as CanvasRenderingContext2D;
    context.reset();
    context.scale(DENSITY, DENSITY);
    context.lineJoin = 'round';
    for (const { kind, points } of plan.strokes()) {
      const solid = PENS[kind].dashes.length === 0;
      // A square outline and a round line, or each span's outline would cut into its neighbour.
      context.lineCap = 'butt';
      if (solid) trace(context, points, OUTLINE);
      context.lineCap = solid ? 'round' : 'butt';
      trace(context, points, PENS[kind]);
    }
    const line = { span: track.lap.legs[0].span, section: 0 };
    const centre = ringValue(line, RING.CENTRE);
    const [x, , z] = ringValue(line, RING.FORWARD);
    const reach = START_LINE_REACH / (Math.hypot(x, z) || 1);
    const ends = [-reach, reach].map((way) => [plan.x(centre) + way * z, plan.y(centre) + way * x] as const);
    trace(context, ends, { colour: '#38d6f5', width: 2.5, dashes: [] });
    return plan;
  }
}
