import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RELEASED_REPLAYS, released, releasedJson } from '../support/released.js';

export function playOut({ Playback, Track }, layout, replay) {
  const playback = new Playback(new Track(layout), replay);
  while (!playback.done) playback.step();
  return playback.sim;
}

/** What must hold of release e295fea's files in every later product. `product()` gives product.js's exports. */
export function testReleasedFiles(product) {
  const open = (path) => product().readProject(readFileSync(path)).layout;
  const hashes = releasedJson('hashes.json');

  test.each(RELEASED_REPLAYS)('%s flies to its hash, on a layout that it knows', (file, layoutFile) => {
    const stored = JSON.parse(readFileSync(file, 'utf8'));
    const replay = product().readReplay(readFileSync(file));
    const { format: _format, version: _version, ...content } = stored;
    expect(replay).toMatchObject(content);
    expect(playOut(product(), open(layoutFile), replay).hash()).toBe(stored.hash);
    const asLeft = { ...open(layoutFile), zones: replay.conditions.at(-1).zones };
    expect(product().layoutHash(asLeft)).toBe(stored.layoutHash);
  });

  test.each(Object.entries(hashes.layouts))('%s keeps its hash', (path, hash) => {
    expect(product().layoutHash(open(path))).toBe(hash);
  });

  test.each(Object.entries(hashes.ships))('the ship %s keeps its hash', (name, hash) => {
    const { SHIPS, createLayout, shipHash } = product();
    expect(shipHash({ ...createLayout().play, ship: SHIPS.find((ship) => ship.name === name) })).toBe(hash);
  });

  test('the ghost opens whole, and is still current', () => {
    const { BestLaps, readGhost, Track, writeGhost } = product();
    const ghost = readGhost(released('first-light.ghost.json'));
    const again = JSON.parse(new TextDecoder().decode(writeGhost(ghost)));
    expect({ ...again, version: 1 }).toEqual(releasedJson('first-light.ghost.json'));
    const layout = open('public/examples/first-light.json');
    const rival = new BestLaps([ghost]).rival(new Track(layout), layout.play, 'player');
    expect(rival).toEqual({ ghost, source: 'autopilot', outdated: null });
  });

  test('a project with every key is written again as it was', () => {
    const text = readFileSync('test/fixtures/format-1.json', 'utf8');
    const again = product().projectText(open('test/fixtures/format-1.json'));
    expect(again.replace(/"version": \d+/, '"version": 1')).toBe(text);
  });
}
