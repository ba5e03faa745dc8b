import { MESHERS } from './peers/meshers.js';
import { createRapierCraft } from './peers/rapier.js';
import { createThreeRenderer } from './peers/three-renderer.js';
import { adapterOf, runCase } from './suite.js';

export const describeAdapter = () => adapterOf(navigator.gpu);
export const run = (name, file) =>
  runCase(navigator.gpu, { meshers: MESHERS, createRapierCraft, createThreeRenderer }, name, file);
