// Remakes the manual's picture of a split export. It needs Blender.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { runBlender } from '../test/formats/mesh/blender/blender.js';
import { hoverline } from '../test/support/command-line.js';

const folder = mkdtempSync(join(tmpdir(), 'hoverline-'));
try {
  const model = join(folder, 'track.glb');
  const { status, stderr } = hoverline('convert', 'public/examples/halcyon-park.json', model, '--split');
  if (status !== 0) throw new Error(stderr);
  runBlender('scripts/artist-picture.py', model, resolve('docs/images/artist-export.webp'));
} finally {
  rmSync(folder, { recursive: true });
}
