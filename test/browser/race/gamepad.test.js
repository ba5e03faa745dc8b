import { expect, test } from 'vitest';
import { plugInGamepad } from '../../play/page.js';
import { ring } from '../../play/race/support.js';
import { useEditor } from '../editor/support.js';
import { chooseOnCard, racing } from './support.js';

const [A, RIGHT_BUMPER] = [0, 5];

let d;
let hands;
useEditor((driver, given) => {
  [d, hands] = [driver, given];
});

const push = (button, value) =>
  d.read((_, [i, to]) => Object.assign(pad.buttons[i], to), [button, { value }]);
const followed = () => d.read(({ features }) => features.race.session.followed.index);

test('a gamepad flies a race, and its bumpers change craft only once a model has taken over', async () => {
  await hands.start(ring);
  await d.press('Alt+R');
  await d.page.waitForSelector('.race-card');
  await chooseOnCard(d, { Rivals: '2' });
  await d.press('Enter');
  await racing(d);
  await plugInGamepad(d);
  await push(A, 1);
  await d.until(({ features }) => features.race.session.person.sim.speed > 3);
  await push(RIGHT_BUMPER, 1);
  await d.until(({ features }) => features.race.session.person.sim.craft.rightBrake > 0.5);
  expect(await followed()).toBe(2);

  await push(A, 0);
  await push(RIGHT_BUMPER, 0);
  await d.until(({ features }) => features.race.session.person.sim.craft.rightBrake < 0.1);
  await d.press('O');
  await d.until(({ features }) => !features.race.session.driving);
  await push(RIGHT_BUMPER, 1);
  await d.until(({ features }) => features.race.session.followed.entrant !== 'person');
});
