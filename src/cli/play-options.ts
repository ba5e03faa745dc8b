// The options of every command that flies a layout.

import type { Command } from 'commander';
import { aboutFile } from '../formats/registry.ts';
import { SHIPS } from '../layout/built-in-ships.ts';
import type { Layout } from '../layout/layout.ts';
import { PHYSICS_MODES, type PhysicsMode, SPEED_CLASSES, type SpeedClass } from '../layout/modes.ts';
import { checkFlyable } from '../sim/race/flyable.ts';
import { MOST_LAPS } from '../sim/tick.ts';
import { Track } from '../track/track.ts';
import { type LoadOptions, loadLayout, loadShip } from './files.ts';
import { layoutCommand, oneOf, wholeNumberFrom } from './options.ts';
import type { OutputOptions } from './output.ts';

export interface PlayOptions extends LoadOptions, OutputOptions {
  readonly class?: SpeedClass;
  readonly physics?: PhysicsMode;
  /** The path of ship XML, or the name of one of our own craft. */
  readonly ship?: string;
  readonly laps: number;
}

/** A `layoutCommand` that also takes --class, --physics, --ship and --laps. */
export function playCommand(
  program: Command,
  name: string,
  description: string,
  mostLaps = MOST_LAPS,
  usualLaps = 1,
): Command {
  const ships = SHIPS.map((ship) => ship.name).join(', ');
  return layoutCommand(program, name, description)
    .option('--class <name>', `${SPEED_CLASSES.join(', ')} (default: the layout's)`, oneOf(SPEED_CLASSES))
    .option('--physics <mode>', `${PHYSICS_MODES.join(', ')} (default: the layout's)`, oneOf(PHYSICS_MODES))
    .option('--ship <xml>', `a ship stats file, or one of ${ships} (default: the layout's)`)
    .option('--laps <count>', 'laps of a circuit', wholeNumberFrom(1, mostLaps), usualLaps);
}

async function withPlayOptions(layout: Layout, options: PlayOptions): Promise<Layout> {
  const { play } = layout;
  const { class: speedClass = play.speedClass, physics = play.physics, ship: name } = options;
  const own = SHIPS.find((ship) => ship.name.toLowerCase() === name?.toLowerCase());
  const ship = name === undefined ? play.ship : (own ?? (await loadShip(name)));
  return { ...layout, play: { ...play, speedClass, physics, ship } };
}

/** The file's track, whose `layout` has the options' settings and zones. One with no floor is refused. */
export async function loadPlayable(file: string, options: PlayOptions): Promise<Track> {
  const { layout } = await loadLayout(file, options);
  const track = new Track(await withPlayOptions(layout, options));
  await aboutFile(file, () => checkFlyable(track));
  return track;
}
