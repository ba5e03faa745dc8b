// The licences of the packages that a build bundles, as the text of third-party-notices.txt.
import { readdirSync, readFileSync } from 'node:fs';

export const NOTICES_FILE = 'third-party-notices.txt';

/** The copyright lines of MIT packages that are published without a licence file. */
const UNFILED = {
  '@nodable/entities': 'Amit Gupta',
  '@tweakpane/core': '2016 cocopon',
  tweakpane: '2016 cocopon',
};

/** MIT libraries that a package has built into its own files, where a bundler cannot see them. */
const BUILT_IN = {
  '@gltf-transform/core': { 'gl-matrix': '2015-2025, Brandon Jones, Colin MacKenzie IV.' },
};

const MIT_TERMS = readFileSync(new URL('mit-terms.txt', import.meta.url), 'utf8').trim();
const mitLicence = (holder) => `MIT License\n\nCopyright (c) ${holder}\n\n${MIT_TERMS}`;

/** The folders of the packages of which any code reached an output. */
function bundledPackages(metafiles) {
  const inputs = metafiles.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap((output) => Object.entries(output.inputs)),
  );
  const used = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  return new Set(used.flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
}

function noticesIn(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .sort()
    .map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim());
  if (texts.length === 0 && license === 'MIT' && UNFILED[name]) texts.push(mitLicence(UNFILED[name]));
  if (texts.length === 0)
    throw new Error(`${name} is bundled and has no licence file; add it to scripts/notices.mjs`);
  const builtIn = Object.entries(BUILT_IN[name] ?? {});
  return [
    { title: `${name} ${version} (${license})`, text: texts.join('\n\n') },
    ...builtIn.map(([inner, holder]) => ({
      title: `${inner}, within ${name} (MIT)`,
      text: mitLicence(holder),
    })),
  ];
}

/** Takes esbuild's metafiles. */
export function noticesOf(metafiles) {
  const notices = [...bundledPackages(metafiles)]
    .flatMap(noticesIn)
    .sort((a, b) => (a.title < b.title ? -1 : 1));
  const sections = notices.map(({ title, text }) => `${'='.repeat(78)}\n${title}\n\n${text}\n`);
  return ['Hoverline includes the following software, under these licences.\n', ...sections].join('\n');
}
