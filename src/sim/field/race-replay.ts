// A race's replay holds every craft's controls, and not its drivers, so it outlives any change to them.
import type { Layout } from '../../layout/layout.ts';
import type { Track } from '../../track/track.ts';
import type { Controls } from '../controls.ts';
import { CORRECTION_KINDS } from '../replay/corrections.ts';
import { layoutHash } from '../replay/hash.ts';
import type { Snapshot } from '../replay/snapshot.ts';
import { InputReader, InputTape, type Retuning, RetuningReader, RetuningTape } from '../replay/tapes.ts';
import type { Entrant } from './entrants.ts';
import { Field, type FieldSnapshot } from './field.ts';

/** @internal */
export interface RecordedCraft {
  readonly entrant: Entrant;
  /** On the grid. */
  readonly start: Snapshot;
  /** As a Replay's. Every craft's are of the same number of ticks. */
  readonly inputs: readonly number[];
}

/** A race, as all that is needed to fly it again. Its keys mean what a Replay's do. */
export interface RaceReplay {
  /** @internal */
  readonly layoutHash: string;
  readonly laps: number;
  /** @internal */
  readonly conditions: readonly Retuning[];
  /**
   * In the order of the grid.
   * @internal
   */
  readonly field: readonly RecordedCraft[];
  readonly hash: string;
  /** @internal */
  readonly corrections: readonly string[];
  readonly layout: Layout;
}

/**
 * Steps a field from its start, and keeps what it needs for a replay.
 * @internal
 */
export class RaceRecorder {
  private readonly first: Layout;
  private readonly starts: readonly Snapshot[];
  private readonly tapes: readonly InputTape[];
  private readonly retunings: RetuningTape;

  constructor(private readonly field: Field) {
    this.first = field.track.layout;
    this.starts = field.racers.map(({ sim }) => sim.snapshot());
    this.tapes = field.racers.map(() => new InputTape());
    this.retunings = new RetuningTape(field.conditions);
  }

  step(controls: readonly Readonly<Controls>[]): void {
    const { field, tapes } = this;
    this.retunings.note(field.conditions, field.tick);
    field.step(controls);
    for (let i = 0; i < tapes.length; i++) tapes[i].add(field.racers[i].sim.flight.controls);
  }

  /** Restores a snapshot taken during this recording, and forgets what came after it. */
  rewind(snapshot: FieldSnapshot): void {
    for (const tape of [...this.tapes, this.retunings]) tape.cutTo(snapshot.tick);
    this.field.restore(snapshot);
  }

  replay(): RaceReplay {
    const { field, starts, tapes, retunings } = this;
    retunings.note(field.conditions, field.tick);
    const layout = { ...this.first, ...field.conditions };
    return {
      layoutHash: layoutHash(layout),
      laps: field.laps,
      conditions: [...retunings.retunings],
      field: field.racers.map(({ entrant }, i) => ({
        entrant,
        start: starts[i],
        inputs: [...tapes[i].rows],
      })),
      hash: field.hash(),
      corrections: CORRECTION_KINDS,
      layout,
    };
  }
}

/**
 * Flies a race again, a tick at a time.
 * @internal
 */
export class RacePlayback {
  readonly field: Field;
  private readers: readonly InputReader[] = [];
  private controls: readonly Controls[] = [];
  private retunings: RetuningReader;

  constructor(
    track: Track,
    private readonly replay: RaceReplay,
  ) {
    const { field, conditions, laps } = replay;
    this.retunings = new RetuningReader(conditions);
    this.field = new Field(
      track,
      this.retunings.next(),
      field.map(({ entrant }) => entrant),
      laps,
    );
    for (const { sim, index } of this.field.racers) sim.restore(field[index].start);
    this.readFrom(0);
  }

  get done(): boolean {
    return this.readers[0].done;
  }

  step(): void {
    if (this.done) return;
    const { field, readers, retunings } = this;
    if (retunings.isDue(field.tick)) field.retune(retunings.next());
    for (let i = 0; i < readers.length; i++) readers[i].next();
    field.step(this.controls);
  }

  /** Goes back to one of the field's own snapshots. */
  rewind(snapshot: FieldSnapshot): void {
    const { field } = this;
    this.retunings = new RetuningReader(this.replay.conditions);
    while (this.retunings.isDue(snapshot.tick)) field.retune(this.retunings.next());
    field.restore(snapshot);
    this.readFrom(snapshot.tick);
  }

  private readFrom(tick: number): void {
    this.readers = this.replay.field.map(({ inputs }) => new InputReader(inputs));
    this.controls = this.readers.map(({ controls }) => controls);
    for (const reader of this.readers) for (let i = 0; i < tick; i++) reader.next();
  }
}
