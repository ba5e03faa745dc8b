export const racing = (driver) => driver.until(({ features }) => features.race.session);

/** A number is typed into its field, and a text is clicked. */
export async function chooseOnCard(driver, choices) {
  for (const [label, value] of Object.entries(choices)) {
    const row = `.race-card [data-field=${label}]`;
    if (typeof value === 'string') await driver.click(`${row} label`, value);
    else {
      await driver.click(`${row} input`);
      await driver.page.keyboard.type(`${value}`);
    }
  }
}

/** Flies on at once, since with no GPU a race waits. The keys that are held count. */
export function raceOn(driver, seconds = 120) {
  const fly = ({ features }, most) => {
    const { session, input } = features.play.mode;
    const end = session.field.time + most;
    while (session.field.time < end && session.phase !== 'over') session.advance(1 / 120, input);
    return { hash: session.field.hash(), time: session.field.time };
  };
  return driver.refreshed().then(() => driver.read(fly, seconds));
}

export function readResults({ page }) {
  return page.$eval('#race-results', (results) => {
    const [headings, ...rows] = [...results.querySelectorAll('tr')].map(({ cells }) =>
      [...cells].map(({ textContent }) => textContent),
    );
    return {
      title: results.querySelector('h2').textContent,
      command: results.querySelector('code')?.textContent,
      rows: rows.map((cells) => Object.fromEntries(cells.map((text, i) => [headings[i], text]))),
    };
  });
}
