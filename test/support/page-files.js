// Files for browser tests. Headless Chromium has no native pickers, so these stand in for them and hand out
// real handles from the origin's private file system.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Runs in the page before it loads. `pickers.asked` lists the names that saving has suggested. */
export function fakePickers() {
  const handleOf = async (name) =>
    (await navigator.storage.getDirectory()).getFileHandle(name, { create: true });
  window.pickers = { handleOf, toOpen: [], asked: [], cancel: false };
  window.showOpenFilePicker = () => Promise.all(pickers.toOpen.map(handleOf));
  window.showSaveFilePicker = async ({ suggestedName }) => {
    pickers.asked.push(suggestedName);
    if (pickers.cancel) throw new DOMException('Cancelled', 'AbortError');
    return handleOf(suggestedName);
  };
}

/** A script to run before the page loads. Files work without WebGPU, and a software GPU is most of a test's time. */
export const withoutGpu = (script = () => {}) => `delete Navigator.prototype.gpu; (${script})();`;

export function putOnDisk({ page }, name, bytes) {
  return page.evaluate(
    async (fileName, content) => {
      const stream = await (await pickers.handleOf(fileName)).createWritable();
      await stream.write(new Uint8Array(content));
      await stream.close();
    },
    name,
    [...Buffer.from(bytes)],
  );
}

export async function readFromDisk({ page }, name) {
  const content = await page.evaluate(
    async (fileName) => [
      ...new Uint8Array(await (await (await pickers.handleOf(fileName)).getFile()).arrayBuffer()),
    ],
    name,
  );
  return new Uint8Array(content);
}

/** Picks files, given as `{ name: content }`, with Ctrl+O. */
export async function openByPicker(driver, files) {
  for (const [name, bytes] of Object.entries(files)) await putOnDisk(driver, name, bytes);
  await driver.read((_, names) => Object.assign(pickers, { toOpen: names }).toOpen, Object.keys(files));
  await driver.press('Ctrl+O');
}

/** Writes files, given as `{ name: content }`, into a new folder, and returns their paths. */
export function temporaryFiles(files) {
  const folder = mkdtempSync(join(tmpdir(), 'hoverline-'));
  return Object.entries(files).map(([name, bytes]) => {
    writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  });
}

/** Drags real files from the desktop on to the view. */
export async function dropPaths({ page }, paths) {
  const session = await page.createCDPSession();
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
  }
  await session.detach();
}

export const drop = (driver, files) => dropPaths(driver, temporaryFiles(files));

/** Waits for a notice that contains `text`, and returns the whole of it. */
export async function noticeSaying(driver, text) {
  await driver.until(
    (_, wanted) =>
      [...document.querySelectorAll('.notice-text')].some((each) => each.textContent.includes(wanted)),
    text,
  );
  return (await driver.notices()).findLast((notice) => notice.includes(text));
}

export const started = (driver) => driver.until((app) => app.features.files.started);
export const autosaved = (driver) => driver.until((app) => app.features.files.workspace.autosave.current);
export const named = (driver, name) =>
  driver.until((app, wanted) => app.session.layout.name === wanted, name);

/** An edit that leaves a mark which can be read back: the height of the first node. */
export function raiseFirstNode(driver, height) {
  return driver.read((app, y) => {
    app.session.edit('Raise', (layout) => {
      const [route, ...others] = layout.routes;
      const [x, , z] = route.nodes[0].position;
      const nodes = route.nodes.with(0, { ...route.nodes[0], position: [x, y, z] });
      return { ...layout, routes: [{ ...route, nodes }, ...others] };
    });
  }, height);
}

export async function edit(driver, height) {
  await raiseFirstNode(driver, height);
  await autosaved(driver);
}

export const firstHeight = (driver) =>
  driver.read((app) => app.session.layout.routes[0].nodes[0].position[1]);
