/** What the editor's tests do with a PageDriver, again and again. */
export function handsOf(driver) {
  const { mouse } = driver.page;
  let at = [500, 400];
  const hands = {
    nodes: async (route = 0) => (await driver.layout()).routes[route].nodes,
    node: async (index, route = 0) => (await hands.nodes(route))[index],
    selected: () =>
      driver.read((app) => app.session.selectedNodes.map((place) => [place.routeIndex, place.nodeIndex])),
    tools: () => driver.read((app) => app.features.editing.tools),
    camera: () => driver.read((app) => app.viewport.rig.camera),
    status: async () => {
      await driver.refreshed();
      return driver.page.$eval('#status-line', (element) => element.textContent);
    },
    moveTo: async (pixel, steps = 1) => {
      at = pixel;
      await mouse.move(...at, { steps });
    },
    moveBy: (dx, dy) => hands.moveTo([at[0] + dx, at[1] + dy], 2),
    point: async (position) => hands.moveTo(await driver.pixelOf(position)),
    clickAt: async (position, options) => {
      await hands.point(position);
      await mouse.click(...at, options);
    },
    /** Clicks the first node, and Shift-clicks the others. Each is an index of route 0, or [route, index]. */
    async pick(...places) {
      for (const [order, place] of places.entries()) {
        const [route, index] = Array.isArray(place) ? place : [0, place];
        const click = async () => hands.clickAt((await hands.node(index, route)).position);
        await (order === 0 ? click() : driver.hold('Shift', click));
      }
    },
    async withButton(button, action) {
      await mouse.down({ button });
      await action();
      await mouse.up({ button });
    },
    async dragBetween(from, to) {
      await hands.point(from);
      await hands.withButton('left', async () => hands.moveTo(await driver.pixelOf(to), 3));
    },
    /** Holds a chord and moves the mouse. */
    keyDrag: (chord, dx, dy = 0) => driver.hold(chord, () => hands.moveBy(dx, dy)),
    /** Drags the tip of the gizmo's handle of that title. */
    async dragHandle(title, dx, dy) {
      const tipOf = (app, wanted) => [
        ...app.features.editing.mouse
          .handles()
          .find((each) => each.title === wanted)
          .path.at(-1),
      ];
      await hands.point(await driver.read(tipOf, title));
      await hands.withButton('left', () => hands.moveBy(dx, dy));
    },
    button: (id) => driver.click(`button[data-command="${id}"]`),
    /** Opens a layout, seen from the south and above, with the tools as they are on a first visit. */
    async start(layout) {
      await driver.setLayout(layout);
      await driver.read((app) => {
        const { tools } = app.features.editing;
        Object.assign(tools, new tools.constructor());
        app.commands.mode = 'splines';
        app.viewport.rig.jumpTo({ target: [0, 0, 0], distance: 130, yaw: 0, pitch: 55, orthographic: false });
      });
      await hands.moveTo([300, 560]);
    },
  };
  return hands;
}
