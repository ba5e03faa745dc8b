// three's WebGPURenderer, set up to draw Hoverline's scene as fast as it can: one pass, with no shadow map,
// environment, tone mapping or change of colour space, and nothing stored but the resolved picture.
import * as THREE from 'three/webgpu';
import { groundOf } from '../../src/track/supports.ts';
import { check } from '../measure.js';
import { craftMesh, GROUND_TILE, groundMesh, skyMesh, trackMeshes, vectorOf } from './three-scene.js';

/** As Hoverline's haze, from a craft. */
const DRAW_DISTANCE = 1200;
const SUN = vectorOf([0.62, 0.17, 0.76]).normalize();

function lights() {
  const sky = new THREE.HemisphereLight(
    new THREE.Color(0.58, 0.63, 0.76),
    new THREE.Color(0.42, 0.42, 0.52),
    Math.PI,
  );
  const sun = new THREE.DirectionalLight(new THREE.Color(0.62, 0.53, 0.42), Math.PI);
  sun.position.copy(vectorOf([0.45, 0.75, 0.5]));
  return [sky, sun];
}

/** `draw` takes one of Hoverline's scenes, with one craft. */
export async function createThreeRenderer(device, track, { size: [width, height], craftColour, litGround }) {
  const renderer = new THREE.WebGPURenderer({ device });
  await renderer.init();
  check(renderer.backend.isWebGPUBackend && renderer.backend.device === device, 'three is not on WebGPU');
  const target = new THREE.RenderTarget(width, height, {
    samples: 4,
    resolveDepthBuffer: false,
    storeMultisampledColorBuffer: false,
    storeMultisampledDepthBuffer: false,
  });
  renderer.setRenderTarget(target);
  const camera = new THREE.PerspectiveCamera(70, width / height, 0.05, DRAW_DISTANCE);
  const [ground, sky, craft] = [
    groundMesh(DRAW_DISTANCE, litGround),
    skyMesh(0.99 * DRAW_DISTANCE, SUN),
    craftMesh(craftColour),
  ];
  const groundHeight = groundOf(track);
  // Last, so that their hidden pixels cost nothing.
  [ground.renderOrder, sky.renderOrder] = [1, 2];
  const world = new THREE.Scene().add(...trackMeshes(track), ground, sky, craft, ...lights());
  world.fog = new THREE.Fog(new THREE.Color(0.22, 0.22, 0.35), 0, DRAW_DISTANCE);
  world.matrixAutoUpdate = false;
  const ahead = new THREE.Vector3();
  const pose = (object, { position, forward, up }) => {
    object.position.set(-position[0], position[1], position[2]);
    object.up.set(-up[0], up[1], up[2]);
    object.lookAt(ahead.set(-forward[0], forward[1], forward[2]).add(object.position));
  };
  return {
    name: 'three WebGPURenderer',
    draw(scene) {
      pose(camera, scene.camera);
      pose(craft, scene.crafts[0]);
      sky.position.copy(camera.position);
      ground.position
        .copy(camera.position)
        .divideScalar(GROUND_TILE)
        .round()
        .multiplyScalar(GROUND_TILE)
        .setY(groundHeight);
      renderer.render(world, camera);
    },
    picture: () => renderer.backend.get(target.texture).texture,
    destroy() {
      target.dispose();
      renderer.dispose();
    },
  };
}
