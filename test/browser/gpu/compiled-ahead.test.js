import { expect, test } from 'vitest';
import { flyOn, ringNamed, startPlay } from '../../play/page.js';
import { shapeOfWidth } from '../../support/layouts.js';
import { usePage } from '../../support/page.js';
import { drop, noticeSaying, raiseFirstNode } from '../../support/page-files.js';
import { glbOf, terrain } from '../../support/terrain.js';
import { raceOn, racing } from '../race/support.js';

const site = usePage();
const PIXEL =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

/** Runs in the page. `made` lists what is compiled, and `used` the pipelines that are drawn with. */
function watchPipelines() {
  Object.assign(window, { made: [], used: new Set() });
  const watch = ({ prototype }, name, note) => {
    const original = prototype[name];
    prototype[name] = function (first) {
      note(first.label);
      return original.call(this, first);
    };
  };
  for (const name of Object.keys(GPUDevice.prototype))
    if (/^create(ShaderModule|(Render|Compute)Pipeline)/.test(name))
      watch(GPUDevice, name, (label) => made.push(`${name}: ${label}`));
  watch(GPURenderPassEncoder, 'setPipeline', (label) => used.add(label));
}

/** Runs in the page. It pauses, so that the ghost is still there when a frame is drawn. */
function flyUntilGhostShows({ features }) {
  const { session, input } = features.play.mode;
  for (let tick = 0; tick < 2400 && !session.stage.ghostShows; tick++)
    session.advance(1 / 120, { ...input, thrust: 1 });
  session.paused = true;
  return session.stage.ghostShows;
}

test('once the page has started, no edit, run, race, replay or view compiles anything', async () => {
  const driver = await site.open({ beforeLoad: watchPipelines, viewport: { width: 800, height: 500 } });
  const takeMade = () => driver.read(() => made.splice(0));
  const compiled = () => driver.read(({ viewport }) => viewport.gpu.renderer.compileAhead().then(() => {}));
  const drawnWith = async (...labels) => {
    await driver.read(({ viewport }) => {
      used.clear();
      viewport.invalidate();
    });
    await expect
      .poll(() => driver.read(() => [...used]), { timeout: 60_000 })
      .toEqual(expect.arrayContaining(labels));
    expect(await takeMade()).toEqual([]);
  };
  await driver.read(({ viewport }) => Object.assign(viewport.renderScale, { fixed: 0.25 }));
  // The page asks for them itself, and its first picture does not wait for them.
  await driver.until(() => made.includes('createRenderPipelineAsync: wireframe, solid'));
  await compiled();
  expect(await takeMade()).toContain('createRenderPipeline: wall, solid');

  // Narrow, so that the crowd hits its walls.
  const ring = ringNamed('Ring');
  const nodes = ring.routes[0].nodes.map((node) => ({
    ...node,
    shape: shapeOfWidth(1.6),
    pads: [{ at: 0.5, side: 'left', kind: 'weapon' }],
  }));
  const reference = {
    path: 'map.png',
    data: PIXEL,
    position: [0, -1, 0],
    width: 80,
    opacity: 0.5,
    locked: false,
  };
  await driver.setLayout({ ...ring, routes: [{ ...ring.routes[0], nodes }], supports: true, reference });
  await drawnWith('picture, translucent', 'beacon, translucent');
  await driver.press('Shift+W', '7');
  await drawnWith('wireframe, solid', 'ground, background');
  await driver.press('Shift+W', '0', 'Shift+C');
  await driver.until(({ features }) => features.crowdLayers?.lists.heat.fringes.count > 0);
  await raiseFirstNode(driver, 0.1);
  await drawnWith('line, hidden', 'marker, hidden');

  // Thrust alone takes it round along the wall, in sparks. The second lap has a ghost.
  await startPlay(driver);
  await driver.hold('W', async () => {
    await drawnWith('glowingLine, glow', 'flame, glow', 'shade, translucent');
    await driver.until(
      ({ viewport }) =>
        viewport.scene.lists.filter(({ layer, lines }) => layer === 'glow' && lines.count > 0).length > 1,
    );
  });
  expect((await flyOn(driver)).lapTime).toBeGreaterThan(0);
  expect(await driver.read(flyUntilGhostShows)).toBe(true);
  await drawnWith('hull, translucent');
  await driver.press('Escape');

  // This replay is drawn on a track of its own.
  await raiseFirstNode(driver, 2);
  await driver.menu('Play', 'Watch Replay');
  await noticeSaying(driver, 'The layout has changed');
  await drawnWith('hull, solid');
  await driver.press('Escape', 'Alt+R');
  await driver.page.waitForSelector('.race-card');
  await driver.press('Enter');
  await racing(driver);
  await driver.hold('W', () => raceOn(driver, 6));
  await drawnWith('hull, solid', 'glowingLine, glow');
  await driver.press('Escape');

  // A blockout's pipelines come with its code, all at once.
  await drop(driver, { 'hills.glb': await glbOf(terrain({ triangles: 200 })) });
  await driver.until(({ session }) => session.layout.blockout);
  expect(await takeMade()).toContain('createRenderPipelineAsync: blockoutVeil, veil');
  await compiled();
  await takeMade();
  await driver.read(({ session }) =>
    session.edit('Fade', (layout) => ({ ...layout, blockout: { ...layout.blockout, opacity: 0.5 } })),
  );
  await drawnWith('blockoutVeil, veil', 'blockout, veiling');
  expect(driver.errors).toEqual([]);
});
