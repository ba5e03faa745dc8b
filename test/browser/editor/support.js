import { afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { createLayout, createZone } from '../../../src/layout/create.ts';
import { handsOf } from '../../support/hands.js';
import { line, routeThrough } from '../../support/layouts.js';
import { usePage } from '../../support/page.js';
import { fakePickers } from '../../support/page-files.js';

/** A 1 × 1 picture. */
export const PICTURE =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==';

/** Runs in the page before it loads: few pixels, since the software adapter draws them all on the CPU. */
export function drawCoarsely() {
  localStorage.setItem('hoverline.render-scale', '0.25');
}

/** Two open routes side by side, a zone and a reference image. */
export function workpiece() {
  const main = routeThrough([
    [0, 0, -45],
    { position: [0, 2, -15], tilt: 10, tangentYaw: 8, tangentPitch: 4 },
    [6, 6, 15],
    [0, 0, 45],
  ]);
  const other = routeThrough(line([40, 0, -30], [40, 0, 30], 3));
  const reference = {
    path: 'sketch.png',
    data: PICTURE,
    position: [0, -1, 0],
    width: 50,
    opacity: 0.5,
    locked: false,
  };
  return createLayout({ routes: [main, other], zones: [createZone({ position: [-35, 0, 0] })], reference });
}

/** One page for a whole file, with the workpiece open before each test and no error in the console after it. */
export function useEditor(receive, beforeLoad = drawCoarsely) {
  const site = usePage();
  let driver;
  let hands;
  beforeAll(async () => {
    driver = await site.open({ beforeLoad });
    hands = handsOn(driver);
    await receive(driver, hands);
  });
  beforeEach(() => hands.start());
  afterEach(() => expect(driver.errors).toEqual([]));
}

/** Runs in the page before it loads, for tests that save. */
export const WITH_PICKERS = `(${drawCoarsely})(); (${fakePickers})()`;

/** Hands whose `start` opens the workpiece unless it is given another layout. */
export function handsOn(driver) {
  const hands = handsOf(driver);
  return { ...hands, start: (layout = workpiece()) => hands.start(layout) };
}
