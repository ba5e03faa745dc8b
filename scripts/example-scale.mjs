// Flies the default crowd round every bundled example in every class, and writes the table that gives a reading its
// scale. Run it from the repository's root after a build, and then build again. Given files' names, it flies only those.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { CLI } from '../test/support/command-line.js';

const [EXAMPLES, TABLE] = ['public/examples', 'src/playtest/crowd/example-scale.json'];

const named = process.argv.slice(2);
const table = named.length > 0 ? JSON.parse(readFileSync(TABLE)) : {};
for (const file of named.length > 0 ? named : readdirSync(EXAMPLES).sort()) {
  const command = [CLI, 'crowd', `${EXAMPLES}/${file}`, '--all-classes', '--json'];
  const { name, classes } = JSON.parse(execFileSync(process.execPath, command));
  table[name] = Object.fromEntries(classes.map((each) => [each.class, Number(each.difficulty.toFixed(2))]));
  console.log(name, table[name]);
}
writeFileSync(TABLE, `${JSON.stringify(table, null, 2)}\n`);
