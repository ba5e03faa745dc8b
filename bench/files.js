// How reading, checking and exporting grow with a layout, and how soon oversized input is refused. Each figure
// is one run of the built command line, start-up included: seconds of CPU and megabytes of peak memory.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const CLI = resolve(process.env.HOVERLINE_DIST ?? 'dist', 'cli.js');
const SECTIONS_A_NODE = 5;
const folder = mkdtempSync(join(tmpdir(), 'hoverline-bench-'));
const write = (name, content) => writeFileSync(join(folder, name), content);

write(
  'usage.cjs',
  `process.on('exit', () => require('fs').writeFileSync('usage.json', JSON.stringify(process.resourceUsage())));`,
);

function measure(expected, ...args) {
  const options = { cwd: folder, stdio: ['ignore', 'ignore', 'pipe'] };
  const { status, stderr } = spawnSync(process.execPath, ['--require', './usage.cjs', CLI, ...args], options);
  if (status !== expected) throw new Error(`${args.join(' ')} exited with ${status}: ${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync(join(folder, 'usage.json'), 'utf8'));
  return `${((userCPUTime + systemCPUTime) / 1e6).toFixed(2)} s, ${Math.round(maxRSS / 1024)} MB`;
}

const project = (nodes) =>
  JSON.stringify({ format: 'hoverline', version: 1, routes: [{ closed: true, nodes }] });

function circuit(sections) {
  const count = sections / SECTIONS_A_NODE;
  const radius = sections / Math.PI;
  return Array.from({ length: count }, (_, node) => {
    const angle = (2 * Math.PI * node) / count;
    return {
      position: [radius * Math.cos(angle), Math.sin(node / 5), radius * Math.sin(angle)],
      tilt: 10 * Math.sin(node / 7),
    };
  });
}

const growth = {};
for (const sections of [550, 5_500, 55_000]) {
  write('a.json', project(circuit(sections)));
  const rows = [
    ['info', 'a.json'],
    ['check', 'a.json', '--no-fly'],
    ['check', 'a.json'],
    ...['ctl', 'trm', 'obj', 'glb'].map((type) => ['convert', 'a.json', `a.${type}`]),
    ['info', 'a.ctl'],
  ];
  for (const args of rows)
    growth[args.join(' ')] = { ...growth[args.join(' ')], [sections]: measure(0, ...args) };
}
console.table(growth);

const NODE_COUNT_AT = 59;
const claim = readFileSync(join(folder, 'a.ctl')).subarray(0, 100);
claim.writeInt32LE(2e9, NODE_COUNT_AT);
write('claim.ctl', claim);
write('far.json', project([{ position: [0, 0, 0] }, { position: [1e9, 0, 0] }]));
const entities = Array.from(
  { length: 9 },
  (_, level) => `<!ENTITY e${level + 1} "${`&e${level};`.repeat(10)}">`,
);
write('bomb.xml', `<!DOCTYPE Zone [<!ENTITY e0 "zone">${entities.join('')}]><Zone Name="&e9;" />`);
write('empty.json', project([]));
console.table({
  'two billion nodes in 100 bytes': measure(2, 'info', 'claim.ctl'),
  'two nodes a billion units apart': measure(2, 'info', 'far.json'),
  'an XML entity bomb': measure(2, 'info', 'empty.json', '--zones', 'bomb.xml'),
});
rmSync(folder, { recursive: true });
