// What release e295fea wrote. test/fixtures/e295fea/README.md lists it.
import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = 'test/fixtures/e295fea';

export const released = (name) => readFileSync(`${FOLDER}/${name}`);
export const releasedText = (name) => released(name).toString();
export const releasedJson = (name) => JSON.parse(releasedText(name));

/** Each replay's file, and that of the layout on which it was flown. */
export const RELEASED_REPLAYS = [
  ...readdirSync(`${FOLDER}/replays`).map((name) => [
    `${FOLDER}/replays/${name}`,
    `public/examples/${name.split('.')[0]}.json`,
  ]),
  ['test/fixtures/replay-1.json', 'test/fixtures/format-1.json'],
];
