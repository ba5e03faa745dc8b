// The peers' meshes of a layout: the same Béziers, as many sections, and five points a ring, with normals.
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 as BabylonVector } from '@babylonjs/core/Maths/math.vector.js';
import { ExtrudeShape } from '@babylonjs/core/Meshes/Builders/shapeBuilder.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { Curve, ExtrudeGeometry, Shape, TubeGeometry, Vector2, Vector3 } from 'three';

const PROFILE = [
  [-2.57, 0.57],
  [-2, 0],
  [0, 0],
  [2, 0],
  [2.57, 0.57],
];
/** How far the profile reaches from the centre line. */
export const REACH = Math.hypot(...PROFILE[0]);

/**
 * A route as one curve. three's own CurvePath searches its pieces from the first for every point, and finds
 * tangents by differences; this finds its piece at once and has exact tangents, which is several times quicker.
 */
class RouteCurve extends Curve {
  constructor({ nodes, closed }) {
    super();
    const points = nodes.map(({ position }) => new Vector3(...position));
    this.count = closed ? points.length : points.length - 1;
    const chords = points
      .slice(0, this.count)
      .map((point, i) => points[(i + 1) % points.length].clone().sub(point));
    const units = chords.map((chord) => chord.clone().normalize());
    const tangents = points.map((_, i) =>
      (units[i] ?? units[i - 1])
        .clone()
        .add(closed ? units.at(i - 1) : units[Math.max(0, i - 1)])
        .normalize(),
    );
    // Each piece is start + t·(c + t·(b + t·a)).
    this.pieces = chords.map((chord, i) => {
      const c = tangents[i].clone().multiplyScalar(chord.length());
      const end = tangents[(i + 1) % points.length].clone().multiplyScalar(chord.length());
      const a = c.clone().add(end).addScaledVector(chord, -2);
      return { start: points[i], a, b: chord.clone().sub(a).sub(c), c };
    });
    this.arcLengthDivisions = 4 * this.count;
  }

  getPoint(fraction, target = new Vector3()) {
    const index = Math.min(this.count - 1, Math.floor(fraction * this.count));
    const { start, a, b, c } = this.pieces[index];
    const t = fraction * this.count - index;
    return target.copy(a).multiplyScalar(t).add(b).multiplyScalar(t).add(c).multiplyScalar(t).add(start);
  }

  getTangent(fraction, target = new Vector3()) {
    const index = Math.min(this.count - 1, Math.floor(fraction * this.count));
    const { a, b, c } = this.pieces[index];
    const t = fraction * this.count - index;
    return target
      .copy(a)
      .multiplyScalar(3 * t)
      .addScaledVector(b, 2)
      .multiplyScalar(t)
      .add(c)
      .normalize();
  }
}

const arraysOf = ({ attributes }) => ({
  positions: attributes.position.array,
  normals: attributes.normal.array,
});

Logger.LogLevels = Logger.NoneLogLevel;
const scene = new Scene(new NullEngine());

/** Each takes a route and its number of sections. Their buffers stay on the CPU: no peer pays for an upload. */
export const MESHERS = {
  'three TubeGeometry': (route, sections) =>
    arraysOf(new TubeGeometry(new RouteCurve(route), sections, REACH, PROFILE.length - 1, route.closed)),

  'three ExtrudeGeometry': (route, sections) => {
    const shape = new Shape(PROFILE.map((point) => new Vector2(...point)));
    const options = { steps: sections, bevelEnabled: false, extrudePath: new RouteCurve(route) };
    return arraysOf(new ExtrudeGeometry(shape, options));
  },

  'Babylon ExtrudeShape': (route, sections) => {
    const shape = PROFILE.map(([x, y]) => new BabylonVector(x, y, 0));
    const path = new RouteCurve(route)
      .getSpacedPoints(sections)
      .map(({ x, y, z }) => new BabylonVector(x, y, z));
    const mesh = ExtrudeShape('track', { shape, path }, scene);
    const arrays = { positions: mesh.getVerticesData('position'), normals: mesh.getVerticesData('normal') };
    mesh.dispose();
    return arrays;
  },
};
