import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hoverline } from '../support/command-line.js';
import { launchBrowser } from '../support/launch-browser.js';
import { openModule } from '../support/module-page.js';
import { temporaryFiles } from '../support/page-files.js';

const PROJECT = 'public/examples/vertigo.json';

test('a lap recorded in Chromium replays to the same hash in Node', async () => {
  const browser = await launchBrowser();
  try {
    const { call } = await openModule(browser, 'test/sim/replay/recording.js');
    const text = await call('recordLap', readFileSync(PROJECT, 'utf8'));
    const [replay] = temporaryFiles({ 'lap.replay': text });
    expect(hoverline('simulate', PROJECT, '--replay', replay, '--json').json).toMatchObject({
      hash: JSON.parse(text).hash,
      finished: true,
      layoutChanged: false,
      teleports: 1,
    });
  } finally {
    await browser.close();
  }
});
