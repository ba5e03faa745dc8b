import { inject } from 'vitest';
import { launchBrowser } from '../launch-browser.js';
import { launchFirefox } from './firefox.js';

/** Some files run in both browsers, as vitest.config.mjs lists. */
export const inFirefox = inject('firefox') === true;

export const launchBrowserUnderTest = inFirefox ? launchFirefox : launchBrowser;
