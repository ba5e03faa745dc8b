// Takes the pictures of docs/race.md. The seed is fixed and every craft is modelled, so they come out alike each time.
import { openExample, snap, withPage } from './studio.mjs';

const ORDER = { rivals: 7, skill: 'mixed', laps: 3, seed: 4, person: true };

/** Flies the race as far as `seconds` at once, and holds it there while it is drawn. */
async function snapAt(driver, seconds, name) {
  const drawn = await driver.read(({ features, viewport }, end) => {
    const { session, input } = features.play.mode;
    while (session.field.time < end && session.phase !== 'over') session.advance(1 / 60, input);
    session.advance = () => 0;
    return viewport.framesDrawn;
  }, seconds);
  await driver.until(({ viewport }, before) => viewport.framesDrawn > before + 2, drawn);
  await snap(driver, name);
}

await withPage(async (driver) => {
  const start = (programme) => driver.read(({ features }, wanted) => features.play.start(wanted), programme);
  await openExample(driver, 'Halcyon Park');
  await driver.menu('View', 'Render Scale', 'Render at 100%');
  await start({ order: ORDER, autopilot: true });
  await snapAt(driver, 8, 'race');
  await start({ order: { ...ORDER, person: false } });
  await snapAt(driver, 600, 'race-results');
});
