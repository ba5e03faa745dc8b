// Paints labels over the picture. They are measured once, and only placed again as the camera moves.
import type { View } from '../../../gpu/camera.ts';
import { TURN } from '../../../math/repeatable.ts';
import { clamp } from '../../../math/scalar.ts';
import { type Triple, zeroVector } from '../../../math/vector.ts';
import { RING } from '../../../track/rings/ring-layout.ts';
import { ringValue } from '../../../track/rings/rings.ts';
import type { Track } from '../../../track/track.ts';
import { labelFontOf, paintPlate, TOP_INSET } from '../../playtest/layers/callouts.ts';
import { TONES } from '../../playtest/look.ts';
import { type Box, covers, type Layer } from '../../view/viewport.ts';
import { LabelRoom, type Placed } from './label-room.ts';
import type { Label } from './labels.ts';

/** In CSS pixels. */
const LINE_HEIGHT = 14;
const PADDING = { across: 6, down: 3 };
const VIEW_BUTTONS_WIDTH = 210;
const FADED = 0.4;
/** As the table's badges have it. */
const CATCHING = '#fb5a36';
const LEADER = `${TONES.quiet}b0`;
/** Points of the track that labels keep off: one for so many units, unless that would be too many. */
const OUTLINE_STEP = 2;
const MOST_OUTLINE = 1200;

/** Labels of one kind. */
class LabelSet {
  labels: (Label & Placed & { painted: boolean })[] = [];
  faded = false;

  constructor(readonly radius: number) {}

  clear(): void {
    this.labels = [];
  }

  /** Of the label that was last painted over a pixel; -1 for none. */
  indexAt(x: number, y: number): number {
    return this.labels.findIndex((label) => label.painted && covers(label, x, y));
  }
}

/** Points along both edges of the floor, by turns. */
function outlineOf(track: Track): Triple[] {
  const spans = track.spans();
  const step = Math.max(OUTLINE_STEP, spans.reduce((sum, { length }) => sum + length, 0) / MOST_OUTLINE);
  const points: Triple[] = [];
  let distance = 0;
  for (const span of spans) {
    for (; distance < span.length; distance += step) {
      const section = (distance / span.length) * (span.sections || 1);
      points.push(ringValue({ span, section }, points.length % 2 ? RING.LEFT : RING.RIGHT));
    }
    distance -= span.length;
  }
  return points;
}

export class LabelsLayer implements Layer {
  private readonly sets: LabelSet[] = [];
  private readonly room = new LabelRoom();
  private readonly viewButtons: Box = { left: 0, top: 0, width: VIEW_BUTTONS_WIDTH, height: TOP_INSET };
  private readonly ruler = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  private readonly font: string;
  private readonly pixel = zeroVector();
  private readonly insidePixel = zeroVector();
  private outline = { revision: -1, points: [] as readonly Triple[] };

  constructor(canvas: HTMLElement) {
    this.font = this.ruler.font = labelFontOf(canvas);
  }

  /** Earlier sets have the first choice of places. */
  protected addSet(radius: number): LabelSet {
    const set = new LabelSet(radius);
    this.sets.push(set);
    return set;
  }

  show(set: LabelSet, labels: readonly Label[], track: Track): void {
    if (this.outline.revision !== track.revision)
      this.outline = { revision: track.revision, points: outlineOf(track) };
    set.labels = labels.map((label) => {
      const height = label.lines.length * LINE_HEIGHT + 2 * PADDING.down;
      const longest = Math.max(...label.lines.map(({ text }) => this.ruler.measureText(text).width));
      const width = Math.max(height, Math.ceil(longest) + 2 * PADDING.across);
      return { ...label, left: 0, top: 0, width, height, place: -1, painted: false };
    });
  }

  paint(context: CanvasRenderingContext2D, view: View, taken: Box[]): void {
    const { room, pixel, insidePixel } = this;
    if (this.sets.every(({ labels }) => labels.length === 0)) return;
    room.reset(view.width, view.height);
    for (const point of this.outline.points)
      if (view.project(point, pixel)) room.addTrack(pixel[0], pixel[1]);
    this.viewButtons.left = view.width - VIEW_BUTTONS_WIDTH;
    taken.push(this.viewButtons);
    context.save();
    context.font = this.font;
    context.lineWidth = 1;
    // The plates' edges then lie on whole pixels.
    context.translate(0.5, 0.5);
    for (const { labels, faded, radius } of this.sets) {
      context.globalAlpha = faded ? FADED : 1;
      for (const label of labels) {
        label.painted = false;
        if (!view.project(label.point, pixel) || !room.contains(pixel[0], pixel[1])) continue;
        const outward =
          label.inside !== label.point && view.project(label.inside, insidePixel)
            ? Math.atan2(pixel[1] - insidePixel[1], pixel[0] - insidePixel[0])
            : Number.NaN;
        label.painted = room.place(label, pixel[0], pixel[1], outward, taken);
        if (label.painted) paintLeader(context, label, pixel, radius);
      }
    }
    // After all the leaders, so that none strikes through a label's text.
    for (const { labels, faded, radius } of this.sets) {
      context.globalAlpha = faded ? FADED : 1;
      for (const label of labels) if (label.painted) paintLabel(context, label, radius);
    }
    context.restore();
  }
}

export class CrowdLabels extends LabelsLayer {
  readonly corners = this.addSet(10);
  readonly shortcuts = this.addSet(4);
}

function paintLeader(
  context: CanvasRenderingContext2D,
  { left, top, width, height }: Box,
  from: Triple,
  radius: number,
): void {
  context.strokeStyle = LEADER;
  context.beginPath();
  context.moveTo(from[0], from[1]);
  context.lineTo(
    clamp(from[0], left + radius, left + width - radius),
    clamp(from[1], top + radius, top + height - radius),
  );
  context.stroke();
  context.fillStyle = TONES.quiet;
  context.beginPath();
  context.arc(from[0], from[1], 1.75, 0, TURN);
  context.fill();
}

function paintLabel(context: CanvasRenderingContext2D, label: Label & Box, radius: number): void {
  const { left, top, width, lines, severity = 'calm' } = label;
  paintPlate(context, label, severity === 'calm' ? TONES.quiet : CATCHING, radius);
  if (severity === 'worst') {
    context.fillStyle = CATCHING;
    context.fill();
  }
  const centred = lines.length === 1;
  context.textAlign = centred ? 'center' : 'left';
  for (let row = 0; row < lines.length; row++) {
    context.fillStyle = lines[row].colour;
    context.fillText(
      lines[row].text,
      left + (centred ? width / 2 : PADDING.across),
      top + (row + 1) * LINE_HEIGHT - 0.5,
    );
  }
}
