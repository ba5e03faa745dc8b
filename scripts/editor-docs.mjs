// Remakes docs/keys.md from the built page's command table, and the tutorial's screenshots by following it.
// `--keys` makes only the first.
import { writeFileSync } from 'node:fs';
import { keyTable } from '../test/support/key-table.js';
import { followTutorial } from '../test/support/tutorial.js';
import { snapAtRest, withPage } from './studio.mjs';

const INTRODUCTION = `# Keys

The default keys, as F1 lists them in the editor. On a Mac, Cmd counts as Ctrl. "+ mouse" means hold the key and
move the mouse. [The editor](editor.md#keys) explains rebinding and other keyboard layouts.
\`node scripts/editor-docs.mjs --keys\` makes this page from the command table.
`;

await withPage(async (driver) => {
  writeFileSync('docs/keys.md', `${INTRODUCTION}\n${await keyTable(driver)}`);
  if (process.argv.includes('--keys')) return;
  await followTutorial(driver, (step) => snapAtRest(driver, `editor-${step}`));
});
if (!process.argv.includes('--keys'))
  await withPage((driver) => snapAtRest(driver, 'editor-opening'), { firstVisit: true });
