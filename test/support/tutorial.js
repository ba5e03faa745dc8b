import { handsOf } from './hands.js';

const level = (points) => points.map(([x, z]) => [x, 0, z]);
const CIRCUIT = level([
  [-45, -42],
  [0, -42],
  [45, -42],
  [76, -22],
  [78, 16],
  [54, 38],
  [26, 38],
  [-4, 45],
  [-26, 45],
  [-36, 45],
  [-62, 40],
  [-80, 12],
  [-72, -26],
]);
const PIT_LANE = level([
  [-30, -42.5],
  [-14, -33],
  [16, -33],
  [32, -41.5],
]);
const [BANKED, LOOP_ENTRY, LIP] = [[3, 4], 6, 8];

/** The manual's tutorial, with the mouse alone but for one number. `pause(name)` is called after each step. */
export async function followTutorial(driver, pause = async () => {}) {
  const hands = handsOf(driver);
  const view = async (name) => {
    await hands.button(`view.${name}`);
    await driver.idle();
  };

  await driver.click('#first-run button', 'Draw your own');
  await driver.until((app) => app.session.layout.routes.length === 0);
  for (const point of CIRCUIT) await hands.clickAt(point);
  await hands.point([-60, 0, -36]);
  await pause('draw');
  await hands.clickAt(CIRCUIT[0]);

  await hands.button('route.draw');
  for (const point of PIT_LANE) await hands.clickAt(point);
  await hands.button('tool.move');

  await hands.pick(LIP);
  await hands.button('node.jump');
  await view('perspective');
  await hands.dragHandle('Move along Y', 0, -8);

  await hands.pick(...BANKED);
  await hands.button('tool.tilt');
  await view('frame');
  await hands.dragHandle('Tilt by the right edge', 0, -14);
  await pause('bank');

  await hands.button('tool.move');
  await driver.menu('View', 'Frame Everything');
  await driver.idle();
  await hands.pick(LOOP_ENTRY);
  await hands.button('window.pieces');
  await driver.choose('Piece', 'Loop');
  await pause('loop');
  await hands.button('piece.loop');

  const lip = (await hands.nodes()).findIndex(({ jump }) => jump);
  await hands.pick(lip, lip + 1);
  await hands.button('mode.zones');
  await hands.button('zone.fit');
  await driver.fill('Gravity', 0.5, '[data-window=zones]');
  await view('frame');
  await pause('zone');
}
