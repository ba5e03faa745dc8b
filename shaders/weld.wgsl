// Moves the rings that joins and crossings shift, once they are in the pool, and says what stands of each face.

@group(0) @binding(1) var<storage> welds: array<RingWeld>;

fn faceFrom(point: vec3f, next: vec3f, forward: vec3f) -> RingPoint {
  return pointFacing(point, 127 * unit(cross(forward, next - point)));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn weldRings(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&welds) { return; }
  let weld = welds[id.x];
  let ring = &rings[weld.ring].points;
  let leftTop = (*ring)[0].position + weld.shiftLeft + weld.shiftLeftTop;
  let left = (*ring)[1].position + weld.shiftLeft;
  let centre = (*ring)[2].position + weld.shiftCentre;
  let right = (*ring)[3].position + weld.shiftRight;
  let rightTop = (*ring)[4].position + weld.shiftRight + weld.shiftRightTop;
  (*ring)[0] = faceFrom(leftTop, left, weld.forward);
  (*ring)[1] = faceFrom(left, centre, weld.forward);
  (*ring)[2] = faceFrom(centre, right, weld.forward);
  (*ring)[3] = faceFrom(right, rightTop, weld.forward);
  (*ring)[4].position = rightTop;
  let floor = pack2x16unorm(vec2f(0, weld.floor));
  let standing = vec4u(pack2x16unorm(weld.walls.xy), floor, floor, pack2x16unorm(weld.walls.zw));
  for (var i = 0u; i < weld.sections; i++) { rings[weld.ring + i].standing = standing; }
}
