// The crowd, lapping. They set off together, and again once the last is home.
import type { View } from '../../../gpu/camera.ts';
import { rgba, withOpacity } from '../../../gpu/colour.ts';
import { DrawList } from '../../../gpu/draw-list.ts';
import type { CraftDrawing } from '../../../gpu/scene.ts';
import type { Footprint } from '../../../playtest/crowd/reports.ts';
import { createDrawnPose, type DrawnPose } from '../../../sim/craft/drawn-pose.ts';
import { type GhostLap, placeGhost, ROW, ROW_SIZE } from '../../../sim/replay/ghost.ts';
import type { Layer } from '../../view/viewport.ts';
import { SKILL_COLOURS } from './palette.ts';

/** Pixels to the unit, which is about a craft's length: from where it is drawn, and where its dot begins to fade. */
const [SMALLEST_CRAFT, PLAIN_CRAFT] = [12, 30];
const DOT_SIZE = 8;
/** A driver who is stuck is not waited for beyond this many times the middle lap. */
const PATIENCE = 1.5;

interface Ghost extends CraftDrawing {
  readonly pose: DrawnPose;
  readonly lap: GhostLap;
  readonly seconds: number;
}

export class GhostsLayer implements Layer {
  readonly lists = [new DrawList('through')];
  /** Those that are large enough on the screen to be drawn as craft. */
  readonly crafts: CraftDrawing[] = [];
  /** Outdated ghosts would fly through the air, so they go. */
  faded = false;
  private ghosts: Ghost[] = [];
  private period = 0;
  private time = 0;

  get count(): number {
    return this.ghosts.length;
  }

  clear(): void {
    this.load([]);
  }

  /** They carry on from the same time. */
  load(footprints: readonly Footprint[]): void {
    this.ghosts = footprints.flatMap(({ lap, skill }) => {
      if (!lap) return [];
      const pose = createDrawnPose();
      const seconds = lap.rows[lap.rows.length - ROW_SIZE + ROW.TIME];
      return { ...pose, pose, lap, seconds, colour: rgba(SKILL_COLOURS[skill]), thrust: 0, ghost: true };
    });
    this.ghosts.sort((a, b) => b.seconds - a.seconds);
    const middle = this.ghosts[this.count >> 1];
    this.period = middle ? Math.min(this.ghosts[0].seconds, PATIENCE * middle.seconds) : 0;
  }

  advance(seconds: number): boolean {
    if (this.period === 0 || this.faded) return false;
    this.time = (this.time + seconds) % this.period;
    return true;
  }

  prepare(view: View): void {
    const [dots] = this.lists;
    dots.clear();
    this.crafts.length = 0;
    if (this.faded) return;
    for (const ghost of this.ghosts) {
      if (this.time > ghost.seconds) continue;
      placeGhost(ghost.lap, this.time, ghost.pose);
      const pixels = 1 / view.unitsPerPixel(ghost.position);
      if (pixels > SMALLEST_CRAFT) this.crafts.push(ghost);
      const opacity = 2 - pixels / PLAIN_CRAFT;
      if (opacity > 0) dots.marker(ghost.position, withOpacity(ghost.colour, opacity), DOT_SIZE, 'disc');
    }
  }
}
