// The replays that the first release recorded where it was wrong, and their layouts.
import { existsSync } from 'node:fs';

export const recorded = (file) => `test/fixtures/e295fea-corrected/${file}`;

export function layoutFileOf(name) {
  const [stem] = name.split('.');
  return [recorded(`${stem}.json`), `test/fixtures/cases/${stem}.json`].find(existsSync);
}
