import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { hoverline } from '../support/command-line.js';
import { temporaryFiles } from '../support/page-files.js';

/** One of the cases, with its routes named, in a folder of its own. */
function namedCase(name, names, fileName = 'in.json') {
  const project = JSON.parse(readFileSync(`test/fixtures/cases/${name}.json`, 'utf8'));
  const routes = project.routes.map((route, at) => ({ ...route, name: names[at] }));
  return temporaryFiles({
    [fileName]: JSON.stringify({ ...project, routes, author: 'Me\x1b[2J', notes: 'One\nTwo' }),
  })[0];
}

test('--tile splits, and an OBJ comes with its files', () => {
  const file = namedCase('plain-circle', ['Main']);
  const output = join(dirname(file), 'my track.obj');
  const { json } = hoverline('convert', file, output, '--tile', '12', '--json');
  expect(json.companions).toEqual(
    ['my_track.mtl', 'hoverline-guide.png'].map((name) => join(dirname(file), name)),
  );
  expect(readdirSync(dirname(file))).toHaveLength(4);
  expect(readFileSync(output, 'utf8')).toMatch(/every 12 units.*^o Main_floor$/ms);
});

test("exporting again keeps an artist's materials and texture, and adds the materials that are new", () => {
  const file = namedCase('plain-circle', []);
  const [obj, mtl, png] = ['t.obj', 't.mtl', 'hoverline-guide.png'].map((name) => join(dirname(file), name));
  const edited = '\xef\xbb\xbfnewmtl Floor_Road\r\n  newmtl Walls_Road.001\r\nmap_Kd b\xe9ton.png';
  writeFileSync(mtl, edited, 'latin1');
  writeFileSync(png, 'painted');
  chmodSync(png, 0o444);
  expect(hoverline('convert', file, obj, '--split').stdout).toMatch(
    /t.mtl, and added what it lacked\nKept .*png as it was/,
  );
  const merged = readFileSync(mtl, 'latin1');
  expect(merged.slice(0, edited.length)).toBe(edited);
  expect(merged.slice(edited.length).match(/(?<=\nnewmtl ).*/g)).toEqual(['Walls_Road', 'Start_marker']);
  expect(hoverline('convert', file, obj, '--split').stdout).toContain('t.mtl as it was');
  expect([readFileSync(mtl, 'latin1'), readFileSync(png, 'utf8')]).toEqual([merged, 'painted']);
});

test('nothing is written if the .mtl would replace the input, or the format cannot be split', () => {
  const file = namedCase('plain-circle', [], 'track.mtl');
  for (const [name, cause] of [
    ['track.obj', 'the run reads this file'],
    ['track.ctl', 'only .obj and .glb'],
  ]) {
    const { status, stderr } = hoverline('convert', file, join(dirname(file), name), '--split');
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  }
  expect(readdirSync(dirname(file))).toEqual(['track.mtl']);
});

test('info and check give the names', () => {
  const file = namedCase('dead-end-pit', ['', 'Pit lane']);
  expect(hoverline('info', file).stdout).toMatch(
    /Author +Me \[2J\nNotes +One\n +Two\n.*\n0 .*\n1 \(Pit lane\) /s,
  );
  expect(hoverline('info', file, '--json').json).toMatchObject({
    notes: 'One\nTwo',
    routes: [{}, { name: 'Pit lane' }],
  });
  expect(hoverline('check', file, '--no-fly', '--json').json.problems).toContainEqual(
    expect.objectContaining({
      route: 1,
      message: expect.stringContaining('Route 1 (Pit lane) ends 5.8 units'),
    }),
  );
});

test('a remark on a jump and the list for Unity give the names', () => {
  const bridged = namedCase('bridge-in-jump', ['', 'Bridge']);
  expect(hoverline('playtest', bridged, '--class', 'halberd').stdout).toMatch(/ hits route 1 \(Bridge\)$/m);
  const { json } = hoverline('convert', bridged, join(dirname(bridged), 'out.trm'), '--json');
  expect(json.handOff.lines.join('\n')).toMatch(/^Route +Name\n1 +Bridge\n\n/m);
});

test('--via takes a name that only one route has', () => {
  const file = namedCase('cinder-pass', ['Twin', 'Twin', 'The cut']);
  expect(hoverline('simulate', file, '--via', 'the CUT').stdout).toMatch(
    /By route 2 \(The cut\) +1 of 1 lap\n/,
  );
  expect(hoverline('simulate', file, '--via', 'twin').stderr).toContain(
    'routes 0 and 1 share the name "twin"',
  );
  expect(hoverline('simulate', file, '--via', 'pit').stderr).toContain('--via takes 1 (Twin) or 2 (The cut)');
});
