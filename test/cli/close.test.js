import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { splineOf, stadium } from '../formats/curves/stadium.js';
import { hoverline } from '../support/command-line.js';
import { temporaryFiles } from '../support/page-files.js';

const { at, evenly, length } = stadium();
const [ride] = temporaryFiles({ 'ride.csv': splineOf(evenly(2, length + 6).map(at)) });

test('an import that nearly closes names --close, which makes a circuit of it', () => {
  const open = hoverline('info', ride, '--json');
  expect(open.json.circuit).toBe(false);
  expect(open.stderr).toMatch(
    /^warning: .*ride.csv: .* passes its start by 6.0 units; --close makes it a circuit\n$/,
  );

  const project = join(dirname(ride), 'ride.json');
  expect(hoverline('convert', ride, project, '--close')).toMatchObject({ status: 0, stderr: '' });
  expect(hoverline('info', project, '--json').json).toMatchObject({
    circuit: true,
    lapLength: expect.closeTo(length, 0),
  });
  expect(hoverline('check', ride, '--close', '--json')).toMatchObject({ status: 0, json: { problems: [] } });
});
