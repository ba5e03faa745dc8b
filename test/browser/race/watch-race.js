/** Watches a race of modelled players, skips to its end, and goes back to the editor. */
export async function watchRace(driver, order) {
  await driver.read((app, given) => app.features.play.start({ order: given }), {
    rivals: 7,
    skill: 'mixed',
    laps: 3,
    ...order,
  });
  await driver.until((app) => app.features.race.session?.canSkip);
  await driver.press('Enter');
  await driver.until((app) => app.features.race.session.run.done);
  await driver.press('Escape');
  await driver.until((app) => app.commands.mode !== 'play' && app.features.racePins.board);
}
