/** What the playtest's browser tests do with a PageDriver, again and again. */
export function playtestOf(driver) {
  const playtest = {
    /** The playtest's windows follow a frame in tasks of their own. */
    async shown() {
      await driver.refreshed();
      await driver.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
    },
    async atRest() {
      await driver.until((app) => !app.features.playtest.live.busy);
      await playtest.shown();
    },
    async flown() {
      await driver.until(({ features: { playtest } }) => playtest.live.current && !playtest.live.busy);
      await playtest.shown();
    },
    async open(layout) {
      await driver.setLayout(layout);
      await playtest.flown();
    },
    /** Brings a window to the front, and waits for what it shows. */
    async show(id, key) {
      if (!(await driver.read((app, name) => app.commands.get(`window.${name}`).checked(), id)))
        await (key ? driver.press(key) : driver.read((app, name) => app.commands.run(`window.${name}`), id));
      await driver.page.waitForSelector(`[data-window=${id}] > *`);
      await playtest.shown();
    },
    texts: (selector) => driver.page.$$eval(selector, (all) => all.map((each) => each.textContent)),
    numbers: async (selector) =>
      (await playtest.texts(selector)).map((text) => Number(text.replace('−', '-'))),
    selectNodes: (route, ...indices) =>
      driver.read(
        ({ session }, r, all) =>
          session.select({ nodes: all.map((n) => session.layout.routes[r].nodes[n].id) }),
        route,
        indices,
      ),
    async type(label, value) {
      await driver.fill(label, value);
      await playtest.flown();
    },
  };
  return playtest;
}
