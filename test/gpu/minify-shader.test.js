import { expect, test } from 'vitest';
import { globalsOf, minifyShader } from '../../scripts/minify-shader.mjs';

test('only the names within a function are shortened, and none takes the place of another', () => {
  const source = `@group(0) @binding(0) var<uniform> frame: Frame;
fn half(whole: f32) -> f32 { return whole / 2; }
struct Point { whole: f32, }
// A comment.
@fragment fn shade(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let a = frame.position - -position;
  let frame = floor(a);
  let floor = frame - 1e-3;
  return floor;
}`;
  expect(minifyShader(source, globalsOf(source))).toBe(
    '@group(0)@binding(0)var<uniform> frame:Frame;fn half(a:f32)-> f32{return a/2;}struct Point{whole:f32}' +
      '@fragment fn shade(@builtin(position)b:vec4f)-> @location(0)vec4f{' +
      'let c=frame.position - -b;let frame=floor(c);let d=frame-1e-3;return d;}',
  );
});
