// Both split exports as Blender's importers make them. Skipped where there is no Blender.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { writeLayout } from '../../../../src/formats/registry.ts';
import { RING } from '../../../../src/track/rings/ring-layout.ts';
import { ringValue } from '../../../../src/track/rings/rings.ts';
import { Track } from '../../../../src/track/track.ts';
import { near } from '../../set-pieces.js';
import { artistsLayout, SURFACES } from '../artists-layout.js';
import { hasBlender, runBlender } from './blender.js';

const RECIPE = /```python\r?\n(.*?)```/s.exec(readFileSync('docs/artists.md', 'utf8'))[1];
const layout = artistsLayout();
const track = new Track(layout);

/** Blender has Z up, and the exports negate X. */
const inBlender = ([x, y, z]) => [-x, -z, y];
const spaced = (byName) =>
  Object.fromEntries(Object.entries(byName).map(([name, value]) => [name.replaceAll('_', ' '), value]));
const cornersOf = ({ points, faces }) =>
  faces.flatMap(({ vertices, uvs }) => vertices.map((vertex, at) => [...points[vertex], ...uvs[at]]));
const isAlike = (a, b) => a.every((value, at) => Math.abs(value - b[at]) < 1e-3);

describe.skipIf(!hasBlender())('in Blender', () => {
  const scenes = {};
  let folder;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'hoverline '));
    const paths = ['obj', 'glb'].map((format) => join(folder, `my track #2.${format}`));
    for (const path of paths) {
      const { bytes, companions = [] } = await writeLayout(path, layout, { split: true, tile: 7 });
      writeFileSync(path, bytes);
      for (const each of companions) writeFileSync(join(folder, each.name), each.bytes);
    }
    runBlender('test/formats/mesh/blender/report.py', RECIPE, 'Main straight', ...paths);
    for (const path of paths) {
      const { objects, materials, curve } = JSON.parse(readFileSync(`${path}.json`, 'utf8'));
      scenes[path.slice(-3)] = { objects: spaced(objects), materials: spaced(materials), curve };
    }
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  describe.each(['obj', 'glb'])('the %s', (format) => {
    test('has each surface under its name, with its materials, and a picture wired to each', () => {
      const { objects, materials } = scenes[format];
      const found = Object.entries(objects)
        .filter(([name, { faces }]) => faces?.length > 0 && name !== 'Start line')
        .map(([name, { faces }]) => [
          name,
          [...new Set(faces.map(({ material }) => material.replaceAll('_', ' ')))],
        ]);
      expect(Object.fromEntries(found)).toEqual(SURFACES);
      for (const name of Object.values(SURFACES).flat()) expect(materials[name]).toEqual([[256, 256]]);
    });

    test('has no picture mirrored on the side that faces the track', () => {
      for (const name of Object.keys(SURFACES)) {
        for (const {
          uvs: [a, b, c],
        } of scenes[format].objects[name].faces)
          expect((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]), name).toBeGreaterThan(0);
      }
      expect(scenes[format].objects['Main straight floor'].faces[0].normal).toEqual(near([0, 0, 1]));
    });

    test("gives, by the manual's recipe, a curve that is tilted as the track is", () => {
      const rings = track
        .spansOf(layout.routes[0].id)
        .filter(({ isGap }) => !isGap)
        .flatMap((span) => Array.from({ length: span.sections + 1 }, (_, section) => ({ span, section })));
      const { points, splines } = scenes[format].curve;
      const ribs = Array.from({ length: points.length / 2 }, (_, at) => points.slice(2 * at, 2 * at + 2));
      for (const ring of rings) {
        const centre = inBlender(ringValue(ring, RING.CENTRE));
        const [low, high] = ribs.find(([a, b]) => isAlike(vec3d.lerp(a, b, 0.5), centre));
        expect(vec3d.dot(vec3d.subtract(high, low), inBlender(ringValue(ring, RING.UP)))).toBeGreaterThan(
          0.999,
        );
      }
      expect(splines.map(({ closed }) => closed)).toEqual([false, false]);
      for (const { tilts } of splines)
        for (let at = 1; at < tilts.length; at++) expect(Math.abs(tilts[at] - tilts[at - 1])).toBeLessThan(1);
    });
  });

  test('the two coincide in position and UV', () => {
    for (const name of Object.keys(SURFACES)) {
      const [obj, glb] = [scenes.obj, scenes.glb].map(({ objects }) => cornersOf(objects[name]));
      expect(obj.filter((corner) => !glb.some((other) => isAlike(corner, other)))).toEqual([]);
      expect(glb.filter((corner) => !obj.some((other) => isAlike(corner, other)))).toEqual([]);
    }
  });

  test.each(['centre line', 'up line', 'left edge', 'right edge'])(
    'both have the %s, point for point',
    (line) => {
      const [obj, glb] = [scenes.obj, scenes.glb].map(({ objects }) => objects[`Pit lane 1 ${line}`]);
      const sections = track.spansOf(layout.routes[1].id).reduce((sum, span) => sum + span.sections, 0);
      expect([obj.edges, glb.edges]).toEqual([sections, sections]);
      expect(obj.points).toEqual(glb.points.map(near));
    },
  );

  test('both mark the start and its heading', () => {
    const [start, forward] = [inBlender([0, 0, 20]), inBlender([0, 0, 1])];
    const { position, axes } = scenes.glb.objects['Start line'];
    expect([position, vec3d.negate(axes[1], []), axes[2]]).toEqual([start, forward, [0, 0, 1]].map(near));
    const [left, right, , tip] = scenes.obj.objects['Start line'].points;
    expect(vec3d.lerp(left, right, 0.5, [])).toEqual(near(start));
    expect(tip).toEqual(near(vec3d.addScaled(start, forward, 1.5, [])));
  });
});
