import { Commands } from '../../src/app/commands/commands.ts';
import { editingCommands } from '../../src/app/editing/commands/editing-commands.ts';
import { Session } from '../../src/editor/session.ts';
import { Tools } from '../../src/editor/workbench.ts';
import { cameraLookingAt, View } from '../../src/gpu/camera.ts';
import { InputError } from '../../src/layout/input-error.ts';
import { Track } from '../../src/track/track.ts';
import { ringsAlong } from '../support/geometry.js';

export const viewFrom = (position, target = [0, 0, 0], settings = {}) =>
  new View(cameraLookingAt(position, target, settings), 1000, 600);

export function pointerAt(view, point, dx = 0, dy = 0) {
  const pixel = [0, 0, 0];
  view.project(point, pixel);
  return { x: pixel[0] + dx, y: pixel[1] + dy, view };
}

/** The editor without its page: the real command table over a session, with a mouse that the test moves. */
export function openEditor(layout, view = viewFrom([20, 120, -120])) {
  const session = new Session();
  session.replace(layout);
  const refusals = [];
  const commands = new Commands({}, (error) => {
    if (!(error instanceof InputError)) throw error;
    refusals.push(error.message);
  });
  const bench = {
    session,
    commands,
    refusals,
    view,
    tools: new Tools(),
    mouse: { x: 500, y: 300, view },
    /** The mouse movements that the next drag will make. */
    motion: [],
    said: [],
    say: (message) => bench.said.push(message),
    cursor: () => bench.mouse,
    startDrag(make) {
      const drag = make(bench.mouse);
      for (const [dx, dy] of bench.motion) drag.move({ x: bench.mouse.x + dx, y: bench.mouse.y + dy, view });
      session.commit();
      return () => {};
    },
    run(id, ...motion) {
      bench.motion = motion;
      commands.mode = commands.get(id).contexts[0];
      commands.run(id);
    },
    /** Selects nodes of one route by index. */
    pick: (route, ...indices) =>
      session.select({ nodes: indices.map((index) => session.layout.routes[route].nodes[index].id) }),
    nodes: (route = 0) => session.layout.routes[route].nodes,
  };
  commands.add(...editingCommands(bench));
  return bench;
}

/** A route's rings, in sections of the given length. */
export const ringsOfRoute = (layout, route = 0, sectionLength = layout.sectionLength) =>
  ringsAlong(new Track({ ...layout, sectionLength }), layout.routes[route]);
