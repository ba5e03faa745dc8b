import { pathToFileURL } from 'node:url';
import { beforeAll } from 'vitest';
import { bundle } from '../../support/module-page.js';
import { temporaryFiles } from '../../support/page-files.js';

/** The exports of judging.js, once the tests have begun. */
export function useJudging() {
  const judging = {};
  beforeAll(async () => {
    const [path] = temporaryFiles({ 'judging.mjs': await bundle('test/playtest/verdict/judging.js') });
    Object.assign(judging, await import(pathToFileURL(path).href));
  });
  return judging;
}

/** As "severity kind route:node". */
export const listOf = ({ problems }) =>
  problems.map(({ severity, kind, route, node }) => `${severity} ${kind} ${route}:${node}`);

export const timesOf = ({ classes }) => classes.map(({ lapTime }) => lapTime);
export const causesOf = ({ classes }) => [...new Set(classes.map(({ failure }) => failure?.cause))];

/** Mirrored in x if asked, and then turned to the right about the origin. */
export function turned(layout, degrees, mirrored) {
  const [cos, sin, hand] = [
    Math.cos((degrees * Math.PI) / 180),
    Math.sin((degrees * Math.PI) / 180),
    mirrored ? -1 : 1,
  ];
  const moved = ([x, y, z]) => [hand * x * cos + z * sin, y, z * cos - hand * x * sin];
  const flipped = ([x, y, z]) => [-x, y, z];
  const swapped = ({ shape, leftWall, rightWall }) => ({
    leftWall: rightWall,
    rightWall: leftWall,
    shape: {
      leftFloor: flipped(shape.rightFloor),
      leftWall: flipped(shape.rightWall),
      rightFloor: flipped(shape.leftFloor),
      rightWall: flipped(shape.leftWall),
    },
  });
  const turnNode = (node) => ({
    ...node,
    position: moved(node.position),
    tilt: hand * node.tilt,
    tangentYaw: hand * node.tangentYaw,
    ...(mirrored && swapped(node)),
  });
  return {
    ...layout,
    routes: layout.routes.map((route) => ({ ...route, nodes: route.nodes.map(turnNode) })),
    zones: layout.zones.map(({ position, rotation: [x, y, z], ...zone }) => ({
      ...zone,
      position: moved(position),
      rotation: [x, hand * y + degrees, hand * z],
    })),
  };
}
