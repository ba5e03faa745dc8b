import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchBrowserUnderTest } from '../../support/browsers/under-test.js';
import { openModule } from '../../support/module-page.js';

/** Returns a function that calls lab.js in the browser. Any error of the device fails the test that caused it. */
export function useLab() {
  let browser;
  let lab;
  beforeAll(async () => {
    browser = await launchBrowserUnderTest();
    lab = await openModule(browser, 'test/browser/gpu/lab.js');
    await lab.call('newDevice');
  });
  afterEach(async () => expect(await lab.call('takeErrors')).toEqual([]));
  afterAll(() => browser?.close());
  return (...args) => lab.call(...args);
}
