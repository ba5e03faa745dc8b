import { expect, test } from 'vitest';
import { circle, layoutOf, line, routeThrough } from '../../support/layouts.js';
import { autosaved, drop, noticeSaying, putOnDisk } from '../../support/page-files.js';
import { playtestOf } from '../../support/playtest-page.js';
import { glbOf, hills, objOf, terrain } from '../../support/terrain.js';
import { useEditor, WITH_PICKERS } from './support.js';

let d;
let hands;
useEditor((...given) => {
  [d, hands] = given;
}, WITH_PICKERS);

const nodes = () => d.read(({ session }) => session.layout.routes[0].nodes.map(({ position }) => position));
const clearances = async () => (await nodes()).map(([x, y, z]) => y - hills(x, z));
const placement = () =>
  d.read(({ session: { layout } }) => layout.blockout && { ...layout.blockout, mesh: undefined });
const near = (values) => values.map((value) => expect.closeTo(value, 1));

async function load(name, bytes) {
  await putOnDisk(d, name, bytes);
  await d.read((_, picked) => Object.assign(pickers, { toOpen: [picked] }).toOpen, name);
  await d.menu('File', 'Load Blockout…');
  return noticeSaying(d, `${name}`);
}

test('a lap is drawn on a dropped terrain of 200,000 triangles, from above and in perspective, and lapped', async () => {
  await d.menu('File', 'New');
  await d.until((app) => app.session.layout.routes.length === 0);
  const told = noticeSaying(d, 'Reading hills.glb');
  await drop(d, { 'hills.glb': await glbOf(terrain({ triangles: 200_000 })) });
  await told;
  expect(await noticeSaying(d, 'hills.glb is')).toContain('200,000 triangles');
  expect(await d.notices()).not.toContain('Reading hills.glb…');
  await d.idle();
  const ring = circle(130, 14).map(([x, , z]) => [x - 130, hills(x - 130, z) + 5, z]);
  for (const point of ring.slice(0, 8)) await hands.clickAt(point);
  await d.press('0', 'Home');
  await d.idle();
  for (const point of [...ring.slice(8), ring[0]]) await hands.clickAt(point);

  expect(await clearances()).toEqual(near(ring.map(() => 5)));
  for (const [i, [x, , z]] of (await nodes()).entries())
    expect(Math.hypot(x - ring[i][0], z - ring[i][2])).toBeLessThan(2);
  expect(await d.read((app) => app.session.track.lap.closed)).toBe(true);
  await playtestOf(d).flown();
  const status = await hands.status();
  expect(status).toMatch(/Halberd \d+\.\d\d s/);
  expect(status).toContain('No problems');

  await autosaved(d);
  await d.page.reload();
  await d.until((app) => app.features.editing.tools.surface && app.viewport.scene.blockout);
  expect(await d.read((app) => app.session.layout.blockout.mesh.indices.length)).toBe(600_000);
});

test('it is placed by fields and keys, replaced where it lies, hidden and removed, each in one step', async () => {
  const small = objOf(terrain({ triangles: 50, size: 2, height: (x) => x / 10 }));
  await load('small.obj', small);
  await d.click('.notice .button', 'Fit to Track');
  const fitted = await placement();
  expect(fitted.scale).toBeGreaterThan(50);
  await d.fill('Turn', 30);
  await hands.moveTo([400, 300]);
  for (const chord of ['I+Space', 'Shift+I+Space', 'Alt+I', 'Shift+I']) {
    const before = await placement();
    await d.hold(chord, async () => {
      await hands.moveBy(20, -10);
      await hands.moveBy(20, -10);
    });
    expect(await placement(), chord).not.toEqual(before);
    await d.press('Ctrl+Z');
    expect(await placement(), chord).toEqual(before);
  }
  expect(await load('second.obj', small)).toContain('placed as small.obj was');
  expect(await placement()).toEqual({ ...fitted, turn: 30, name: 'second.obj' });
  expect(await load('broken.glb', 'nothing of the kind')).toMatch(/^broken\.glb: this is not a GLB/);

  const shows = () =>
    d.read((app) => [app.viewport.scene.blockout, app.features.editing.tools.surface].map(Boolean));
  await d.press('Shift+B');
  expect(await shows()).toEqual([false, false]);
  await d.fill('Opacity', 0);
  await hands.button('blockout.show');
  await d.click('#status-blockout', 'Hidden blockout counts');
  expect([await shows(), (await placement()).opacity]).toEqual([[true, true], 1]);
  expect(await hands.status()).not.toContain('Hidden');
  await d.press('Shift+B');
  expect(await hands.status()).toContain('Hidden blockout counts');
  await hands.button('blockout.remove');
  expect(await placement()).toBeUndefined();
  await d.press('Ctrl+Z');
  expect([(await placement()).name, await shows()]).toEqual(['second.obj', [true, true]]);
});

test('a selection is dropped to it, and lifted over the hills between', async () => {
  await hands.start(layoutOf(routeThrough(line([-190, -30, 0], [260, 40, 0], 4))));
  await load('hills.obj', objOf(terrain({ triangles: 5000 })));
  await d.fill('Clearance', 2);
  await hands.moveTo([400, 300]);
  await d.press('Alt+A', 'Shift+H');
  expect(await noticeSaying(d, 'Put 3 nodes')).toContain('1 node had nothing underneath');
  expect((await clearances()).slice(0, 3)).toEqual(near([2, 2, 2]));
  await d.click('.notice .button', 'Lift Over');
  await noticeSaying(d, 'Added');
  expect((await nodes()).length).toBeGreaterThan(4);
  await d.press('Ctrl+Z');
  expect(await nodes()).toHaveLength(4);
});
