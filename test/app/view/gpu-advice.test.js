import { expect, test } from 'vitest';
import { adviceFor } from '../../../src/app/view/gpu-advice.ts';

const WEBKIT = 'AppleWebKit/605.1.15 (KHTML, like Gecko)';
const CHROME =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';
const PLACES = ['about:config', 'chrome://flags', 'Safari 26'];

test.each([
  ['Firefox', 'Mozilla/5.0 (X11; Linux x86_64; rv:153.0) Gecko/20100101 Firefox/153.0', ['about:config']],
  ['Chrome', CHROME, ['chrome://flags']],
  ['Edge', `${CHROME} Edg/140.0.0.0`, ['chrome://flags']],
  ['Safari', `Mozilla/5.0 (Macintosh) ${WEBKIT} Version/18.5 Safari/605.1.15`, ['Safari 26']],
  ['Firefox on iOS', `Mozilla/5.0 (iPad) ${WEBKIT} FxiOS/140.0 Mobile/15E148 Safari/605.1.15`, ['Safari 26']],
  ['an unknown browser', 'Lynx/2.9', []],
])('%s is sent to its own settings, and to no other’s', (_, userAgent, own) => {
  for (const trouble of ['no-api', 'no-adapter']) {
    const steps = adviceFor(trouble, userAgent, true).steps.join(' ');
    expect(PLACES.filter((place) => steps.includes(place))).toEqual(own);
  }
  expect(adviceFor('no-api', userAgent, false).steps).toEqual([expect.stringContaining('https://')]);
});
