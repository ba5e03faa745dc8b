// A careless designer at the real page, and a model of what that page owes them.
import { expect } from 'vitest';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { writeGhost } from '../../../src/formats/recordings/ghost-file.ts';
import { readLayout, writeLayout } from '../../../src/formats/registry.ts';
import { BestLaps } from '../../../src/play/best-laps.ts';
import { ROW, ROW_SIZE } from '../../../src/sim/replay/ghost.ts';
import { flyLaps, play } from '../../play/support.js';
import {
  autosaved,
  openByPicker,
  putOnDisk,
  raiseFirstNode,
  readFromDisk,
} from '../../support/page-files.js';
import { inStore, recentEntries, reload, smallProject, storedDrafts } from './profile.js';

const projectIn = (text) => readProject(Buffer.from(text)).layout;

/** Squares, known by their size whatever ids the page gives them. Two have the same name. */
const FILES = { 'a.json': ['Untitled', 60], 'b.json': ['Untitled', 90], 'c.ctl': ['c', 120] };
const FIRST_DRAWN_SIZE = 150;
const NAMES = ['Untitled', 'c', 'Aurora Ridge', 'Mine'];
const MOST_TABS = 3;
const PATIENCE = { timeout: 30_000 };

/** All that the designer changes. Every edit gives a height of its own. */
function stateOf({ name, routes }) {
  const { nodes } = routes[0];
  return { size: nodes[1].position[2], height: nodes[0].position[1], name };
}

const keyOf = (state) => JSON.stringify(state);
const choose = (items, pick) => items[pick % items.length];
const flown = new Map();

/** A lap that was really flown round that square, made faster or slower. */
function lapOf(size, lapTime) {
  if (!flown.has(size)) {
    const bests = new BestLaps();
    flyLaps(play(projectIn(smallProject('', 0, size)), {}, bests), 1);
    flown.set(size, bests.ghosts[0]);
  }
  const ghost = flown.get(size);
  const rows = ghost.rows.map((value, at) =>
    at % ROW_SIZE === ROW.TIME ? (value * lapTime) / ghost.lapTime : value,
  );
  return { ...ghost, lapTime, rows };
}

/** The playtest only costs time here. */
function quietly() {
  localStorage['hoverline.welcomed'] = 'true';
  localStorage['hoverline.playtest'] = '{"automatic":false}';
}

export class Designer {
  /** Each has its `driver`, the `state` that it shows, the states that `undo` leads to, and whether it has `edits`. */
  tabs = [];
  tab = null;
  /** The states that must be in a file or be an entry of Recent Layouts: all work that nothing was built on. */
  owed = new Set();
  /** States that a file has held, and that are therefore no work to return to. */
  filed = new Set();
  /** The state in each file. */
  disk = new Map();
  /** By size, the best time on each state of the track. */
  bests = new Map();
  count = 0;

  constructor(profile) {
    this.profile = profile;
  }

  get driver() {
    return this.tab.driver;
  }

  async begin() {
    this.tab = { driver: await this.profile.openTab(quietly) };
    this.tabs = [this.tab];
    for (const [file, [name, size]] of Object.entries(FILES)) {
      const text = smallProject(name, 0, size);
      await putOnDisk(
        this.driver,
        file,
        file.endsWith('.ctl') ? (await writeLayout(file, projectIn(text))).bytes : text,
      );
      await this.readFile(file);
    }
    await this.open(0);
  }

  async open(pick) {
    const file = choose([...this.disk.keys()], pick);
    const bytes = await readFromDisk(this.driver, file);
    await this.replacing(async () => {
      await this.driver.read((_, name) => Object.assign(pickers, { toOpen: [name] }).toOpen, file);
      await this.driver.press('Ctrl+O');
    });
    expect(this.tab.state).toEqual(stateOf((await readLayout(file, bytes)).layout));
  }

  async draw() {
    const { routes } = projectIn(smallProject('', 0, FIRST_DRAWN_SIZE + this.count++));
    await this.whenReplaced(() => this.driver.press('Alt+N'));
    await this.driver.read(
      ({ session }, drawn) => session.edit('Draw', (layout) => ({ ...layout, routes: drawn })),
      routes,
    );
    await this.adopt();
    this.tab.edits = true;
    this.owed.add(keyOf(this.tab.state));
  }

  async openRecent(pick) {
    const entries = await recentEntries(this.driver);
    const others = [...entries.keys()].filter((index) => !entries[index].tags.includes('open'));
    if (others.length === 0) return this.driver.press('Escape');
    await this.replacing(() =>
      this.driver.click(`.recent-entry:nth-child(${choose(others, pick) + 1}) > .list-row`),
    );
  }

  async edit() {
    // Low enough for a lap to fit, and short enough to come back from a CTL's floats.
    const height = ++this.count / 1000;
    await raiseFirstNode(this.driver, height);
    this.change({ ...this.tab.state, height });
  }

  async rename(pick) {
    const name = choose(
      NAMES.filter((other) => other !== this.tab.state.name),
      pick,
    );
    await this.driver.click('.layout-name');
    await this.driver.page.waitForSelector('dialog[open] input');
    await this.driver.page.keyboard.type(`${name}\n`);
    await this.driver.until((app, wanted) => app.session.layout.name === wanted, name);
    this.change({ ...this.tab.state, name });
  }

  async undo() {
    const { tab } = this;
    if (tab.undo.length === 0) await this.edit();
    await this.driver.press('Ctrl+Z');
    this.owed.delete(keyOf(tab.state));
    tab.state = tab.undo.pop();
    tab.edits = !this.filed.has(keyOf(tab.state));
    if (tab.edits) this.owed.add(keyOf(tab.state));
  }

  /** Agrees to whatever the page asks, and gives up a file's content only if it asked about that. */
  async save() {
    const { driver } = this;
    await driver.read(() => {
      pickers.asked = [];
      for (const notice of document.querySelectorAll('.notice')) notice.remove();
    });
    await driver.press('Ctrl+S');
    let warned = false;
    for (;;) {
      const found = await driver.page.waitForFunction(
        () =>
          document.querySelector('dialog[open] h2')?.textContent ??
          [...document.querySelectorAll('.notice p')].find((each) => each.textContent.startsWith('Saved'))
            ?.textContent,
        { polling: 20 },
      );
      const said = await found.jsonValue();
      const file = /^Saved (.+?\.(json|ctl))/.exec(said)?.[1];
      if (file) {
        if (warned || (await driver.read(() => pickers.asked.length > 0)))
          this.owed.delete(this.disk.get(file));
        const { size, height } = await this.readFile(file);
        expect(this.tab.state).toMatchObject({ size, height });
        this.tab.edits = false;
        this.filed.add(keyOf(this.tab.state));
        return;
      }
      warned ||= said.includes('has changed on disk');
      await driver.click('dialog .button', 'Overwrite');
    }
  }

  async lap(pick) {
    const { size, height } = this.tab.state;
    const { lapTime, rows } = lapOf(size, 8 + (pick % 50) / 8 + ++this.count / 4096);
    await this.driver.read(
      async ({ session, features }, time, values) => {
        const { shelf } = await features.play.load();
        (await shelf.bests()).offer(session.track, 'player', time, new Float32Array(values));
        await shelf.flush();
      },
      lapTime,
      [...rows],
    );
    const bests = this.bests.get(size) ?? new Map();
    this.bests.set(size, bests.set(height, Math.min(lapTime, bests.get(height) ?? Infinity)));
  }

  /** Faster or slower than any lap, and on this track or another. */
  async importGhost(pick) {
    const { driver } = this;
    const ghost = lapOf(pick % 3 ? this.tab.state.size : FILES['a.json'][1], pick % 2 ? 7 : 20);
    await driver.read(() => document.getElementById('notices').replaceChildren());
    await openByPicker(driver, { 'their lap.json': writeGhost(ghost) });
    await driver.page.waitForSelector('.notice');
  }

  async delete(pick) {
    const { driver } = this;
    const entries = await recentEntries(driver);
    const before = await this.entries();
    const deletable = [...entries.keys()].filter((index) => entries[index].bin);
    if (deletable.length > 0) {
      await driver.click(`.recent-entry:nth-child(${choose(deletable, pick) + 1}) .icon-button`);
      const gone = (_, count) => document.querySelectorAll('.recent-entry').length < count;
      await driver.until(
        `(_, count) => document.querySelector('dialog ~ dialog') || (${gone})(_, count)`,
        entries.length,
      );
      if (await driver.page.$('dialog ~ dialog')) {
        await driver.click('dialog .button', 'Delete');
        await driver.until(gone, entries.length);
        const after = await this.entries();
        const deleted = [...before].filter(([id]) => !after.has(id));
        expect(deleted).toHaveLength(1);
        // What a tab still shows is not given up by deleting an entry that looks like it.
        const [[, state]] = deleted;
        if (!this.tabs.some((tab) => tab.edits && keyOf(tab.state) === state)) this.owed.delete(state);
      }
    }
    await driver.click('dialog.recent header .icon-button');
  }

  async secondTab() {
    if (this.tabs.length === MOST_TABS) await this.closeTab();
    await autosaved(this.driver);
    this.tab = { driver: await this.profile.openTab(quietly) };
    this.tabs.push(this.tab);
    await this.adopt();
  }

  async switchTab(pick) {
    if (this.tabs.length === 1) return this.secondTab();
    await autosaved(this.driver);
    this.tab = choose(
      this.tabs.filter((tab) => tab !== this.tab),
      pick,
    );
    await this.driver.page.bringToFront();
  }

  async closeTab() {
    const { tab } = this;
    await this.switchTab(0);
    await tab.driver.page.close();
    this.tabs = this.tabs.filter((other) => other !== tab);
  }

  async reload() {
    const { state, edits } = this.tab;
    await autosaved(this.driver);
    await reload(this.driver);
    await this.adopt();
    if (edits) expect(this.tab.state).toEqual(state);
  }

  async restart() {
    await autosaved(this.driver);
    this.tab = { driver: await this.profile.restart(quietly) };
    this.tabs = [this.tab];
    await this.adopt();
  }

  /** The tab shows what it should, with every best lap of its layout and no other, and no work is missing. */
  async check() {
    const { driver, tab } = this;
    expect(stateOf(await driver.layout())).toEqual(tab.state);
    const ownTimes = () =>
      driver.read(async ({ features }) => {
        const { ghosts } = await (await features.play.load()).shelf.bests();
        return ghosts.flatMap(({ file, lapTime }) => (file ? [] : lapTime)).sort();
      });
    // Another tab's lap may still be on its way.
    await expect
      .poll(ownTimes, PATIENCE)
      .toEqual([...(this.bests.get(tab.state.size)?.values() ?? [])].sort());
    await autosaved(driver);
    const kept = new Set([...this.disk.values(), ...(await this.entries()).values()]);
    expect(
      [...this.owed].filter((state) => !kept.has(state)),
      'lost work',
    ).toEqual([]);
  }

  /** After a restart, opens every file and entry, to see the best laps of each. */
  async checkAll() {
    await this.restart();
    for (let pick = 0; pick < this.disk.size; pick++) {
      await this.open(pick);
      await this.check();
    }
    const inFiles = [...this.disk.values()].map((state) => JSON.parse(state).size);
    const drawn = [...(await this.entries()).values()].filter(
      (state) => !inFiles.includes(JSON.parse(state).size),
    );
    for (const state of drawn) {
      const place = 1 + [...(await this.entries()).values()].indexOf(state);
      await recentEntries(this.driver);
      await this.replacing(() => this.driver.click(`.recent-entry:nth-child(${place}) > .list-row`));
      expect(keyOf(this.tab.state)).toBe(state);
      await this.check();
    }
  }

  change(state) {
    const { tab } = this;
    this.owed.delete(keyOf(tab.state));
    this.owed.add(keyOf(state));
    tab.undo.push(tab.state);
    Object.assign(tab, { state, edits: true });
  }

  /** Takes in what the tab has opened. If that passes for a file, it must come to be what the file holds. */
  async adopt() {
    const isTrueToItsFile = async () => {
      const { layout, file } = await this.driver.read(({ features: { files } }) => ({
        layout: files.workspace.layout,
        file: !files.workspace.unsaved && files.workspace.links.file?.name,
      }));
      Object.assign(this.tab, { state: stateOf(layout), undo: [], edits: false });
      return !file || this.disk.get(file) === keyOf(this.tab.state);
    };
    await expect.poll(isTrueToItsFile, { ...PATIENCE, message: 'true to its file' }).toBe(true);
  }

  async whenReplaced(act) {
    const { driver } = this;
    await driver.read((app) => {
      window.leaving = app.whileOpen;
    });
    await act();
    await driver.until(() => window.leaving.aborted);
  }

  async replacing(act) {
    await this.whenReplaced(act);
    await this.adopt();
  }

  async readFile(file) {
    const state = stateOf((await readLayout(file, await readFromDisk(this.driver, file))).layout);
    this.disk.set(file, keyOf(state));
    this.filed.add(keyOf(state));
    return state;
  }

  /** The state that each entry of Recent Layouts opens, by draft, in the list's order. */
  async entries() {
    const drafts = (await storedDrafts(this.driver)).sort((a, b) => b.used - a.used);
    const read = (store, key) => store.get(key);
    const texts = await Promise.all(
      drafts.map(({ versions }) => inStore(this.driver, 'hoverline', 'drafts', read, versions.at(-1).key)),
    );
    return new Map(drafts.map(({ id }, index) => [id, keyOf(stateOf(projectIn(texts[index])))]));
  }
}
