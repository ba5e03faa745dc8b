import {
  type Adjustable,
  extentValue,
  TANGENT_DISTANCE,
  TANGENT_PITCH,
  TANGENT_YAW,
  TILT,
} from '../../../editor/node-drags.ts';
import { selectedPad } from '../../../editor/pads/tile-picking.ts';
import type { Workbench } from '../../../editor/workbench.ts';
import { changeNodes } from '../../../edits/changes.ts';
import { coordinate, moveNodes, type NodeValue, WIDTH } from '../../../edits/group-edits.ts';
import { shownTilt, tiltNodesTo } from '../../../edits/tilts.ts';
import { type Limits, type Quantity, quantityOf } from '../../../layout/key-kinds.ts';
import { FLOOR_WIDTH, NODE_KEYS, SHAPE_KEYS } from '../../../layout/keys.ts';
import type { NodePlace } from '../../../layout/lookup.ts';
import { EXTENTS, type Extent, leastReach } from '../../../layout/shapes.ts';
import { EASINGS, type Easing } from '../../../math/easing.ts';
import type { App } from '../../app.ts';
import { el, setText } from '../../widgets/dom.ts';
import { COORDINATE, decimals, Form, type Numeric } from '../../widgets/form.ts';
import type { ToolWindow } from '../../widgets/tool-windows.ts';
import { titleCase } from '../commands/command-kit.ts';
import { FLAGS } from '../commands/node-commands.ts';
import { TILT_STEPS } from '../commands/precision-commands.ts';
import { addPadFields } from '../pads/pad-fields.ts';
import { describeSelection } from '../status-line.ts';

const EASING_NAMES = Object.fromEntries(
  EASINGS.map((easing) => [titleCase(easing.replace(/[A-Z]/g, ' $&')), easing]),
);
const SHORT_FLAGS: Readonly<Record<string, string>> = { allowOob: 'Allow OOB' };

const shapesKnown = new WeakMap<readonly NodePlace[], NodePlace[]>();

/** A node with each of their shapes, of which thousands of nodes may have only one. */
function oneOfEachShape(places: readonly NodePlace[]): NodePlace[] {
  const some =
    shapesKnown.get(places) ?? places.filter(({ node }, at) => node.shape !== places[at - 1]?.node.shape);
  shapesKnown.set(places, some);
  return some;
}

/** Reads the last node picked, and says whether the others differ from it. `ofShape` says that only its shape is read. */
function ofSelection<Value>({ session }: Workbench, read: (place: NodePlace) => Value, ofShape = false) {
  const ofLead = () => {
    const place = session.selectedNodes.at(-1);
    return place && read(place);
  };
  const mixed = () => {
    const shown = ofLead();
    const places = ofShape ? oneOfEachShape(session.selectedNodes) : session.selectedNodes;
    return places.some((place) => read(place) !== shown);
  };
  return { read: ofLead, mixed };
}

function nodeField(
  form: Form,
  bench: Workbench,
  label: string,
  value: NodeValue & Partial<Adjustable>,
  quantity: Numeric,
  ofShape = false,
): void {
  form.field<number>(label, 0, {
    ...ofSelection(bench, ({ node }) => value.read(node), ofShape),
    ...decimals(2, value.perPixel ?? 0.1),
    ...quantity,
    edit: (layout, typed) =>
      changeNodes(layout, bench.session.selectedNodes, (node) => value.write(node, typed)),
  });
}

function toolField(
  form: Form,
  { tools }: Workbench,
  label: string,
  key: 'storedHeight' | 'customTilt' | 'tangentAngle',
  quantity: Quantity,
): void {
  form.field<number>(label, 0, {
    ...decimals(2, 0.5),
    ...quantity,
    read: () => tools[key],
    write: (value) => Object.assign(tools, { [key]: value }),
  });
}

function addPosition(form: Form, bench: Workbench): void {
  for (const [axis, label] of [
    [0, 'X'],
    [2, 'Z'],
  ] as const) {
    const { read } = coordinate(axis);
    form.field<number>(label, 0, {
      read: ofSelection(bench, ({ node }) => read(node)).read,
      ...decimals(2, 0.1),
      ...COORDINATE,
      hint: 'The other selected nodes move along with the last one picked.',
      edit: (layout, value) => {
        const places = bench.session.selectedNodes;
        const { routeIndex, nodeIndex } = places[places.length - 1];
        return moveNodes(
          layout,
          places,
          [0, 0, 0].with(axis, value - read(layout.routes[routeIndex].nodes[nodeIndex])),
        );
      },
    });
  }
  nodeField(form, bench, 'Height', coordinate(1), COORDINATE);
  form.field<number>('Tilt', 0, {
    ...ofSelection(bench, shownTilt),
    ...decimals(2, TILT.perPixel),
    ...quantityOf(NODE_KEYS, 'tilt'),
    edit: (layout, typed) => tiltNodesTo(layout, bench.session.selectedNodes, typed),
  });
  nodeField(form, bench, 'Floor width', { ...WIDTH, perPixel: 0.02 }, FLOOR_WIDTH, true);
  const flags = FLAGS.map(({ flag, title }) => [SHORT_FLAGS[flag] ?? title, `node.${flag}`]);
  form.buttons(Object.fromEntries(flags)).classList.add('flag-grid');
}

function addHeight(form: Form, bench: Workbench): void {
  form.buttons({
    'To zero': 'height.zero',
    Average: 'height.average',
    Flatten: 'height.flatten',
    Ramp: 'nodes.ramp-height',
  });
  toolField(form, bench, 'Stored height', 'storedHeight', quantityOf(NODE_KEYS, 'position'));
  form.buttons({ Store: 'height.store', Paste: 'height.paste' }, ' ');
}

function addTilt(form: Form, bench: Workbench): void {
  form.buttons(
    Object.fromEntries(
      TILT_STEPS.map((step) => [`${step > 0 ? '+' : '−'}${Math.abs(step)}`, `tilt.by${step}`]),
    ),
  );
  form.buttons({
    'To zero': 'tilt.zero',
    'To 180': 'tilt.to180',
    'By 180': 'tilt.by180',
    Ramp: 'nodes.ramp-tilt',
  });
  form.buttons({ 'Least Twist': 'tilt.least-twist' });
  toolField(form, bench, 'Custom tilt', 'customTilt', quantityOf(NODE_KEYS, 'tilt'));
  form.buttons({ Apply: 'tilt.custom' }, ' ');
}

function addTangents(form: Form, bench: Workbench): void {
  nodeField(form, bench, 'Distance', TANGENT_DISTANCE, quantityOf(NODE_KEYS, 'tangentDistance'));
  nodeField(form, bench, 'Yaw', TANGENT_YAW, quantityOf(NODE_KEYS, 'tangentYaw'));
  nodeField(form, bench, 'Pitch', TANGENT_PITCH, quantityOf(NODE_KEYS, 'tangentPitch'));
  form.buttons(
    { Distance: 'tangent.reset-distance', Yaw: 'tangent.reset-yaw', Pitch: 'tangent.reset-pitch' },
    'Reset',
  );
  toolField(form, bench, 'Custom angle', 'tangentAngle', quantityOf(NODE_KEYS, 'tangentYaw'));
  form.buttons({ 'To yaw': 'tangent.to-yaw', 'To pitch': 'tangent.to-pitch' }, ' ');
}

function limitsOfEdge({ session }: Workbench, edge: Extent): Limits {
  const least = session.selectedNodes.reduce(
    (most, { node }) => Math.max(most, leastReach(node.shape, edge)),
    0,
  );
  return [least, quantityOf(SHAPE_KEYS, edge).limits[1]];
}

function addShape(form: Form, bench: Workbench): void {
  for (const extent of EXTENTS) {
    const [width, height] = [extentValue(extent, 'width'), extentValue(extent, 'height')];
    const quantity = quantityOf(SHAPE_KEYS, extent);
    const limits = extent.endsWith('Floor') ? () => limitsOfEdge(bench, extent) : quantity.limits;
    nodeField(form, bench, width.title, width, { ...quantity, limits }, true);
    nodeField(form, bench, height.title, height, quantity, true);
  }
  form.field<Easing>('Interpolation', 'smoothStep', {
    ...ofSelection(bench, ({ node }) => node.interpolation),
    options: EASING_NAMES,
    hint: 'How the shape changes on the way to the next node.',
    edit: (layout, interpolation) =>
      changeNodes(layout, bench.session.selectedNodes, () => ({ interpolation })),
  });
  form.buttons({
    'Reset all': 'shape.reset-shape',
    Floor: 'shape.reset-floor',
    Walls: 'shape.reset-walls',
    Left: 'shape.reset-left',
    Right: 'shape.reset-right',
  });
  form.buttons({ 'L → R': 'shape.mirror-left', 'R → L': 'shape.mirror-right' }, 'Mirror');
  form.buttons({ Copy: 'shape.copy', Paste: 'shape.paste', 'Ramp width': 'nodes.ramp-width' });
}

export function fillNodeWindow(app: App, bench: Workbench, { body }: ToolWindow): void {
  const heading = body.appendChild(el('p', 'window-note'));
  const { session, tools } = bench;
  const onPads = () =>
    selectedPad(session) !== undefined || (tools.tool === 'pad' && session.selection.nodes.length === 0);
  const [nodePart, padPart] = [el('div'), el('div', 'pad-part')];
  body.append(nodePart, padPart);
  const form = Form.in(app, nodePart);
  const update = () => {
    nodePart.hidden = onPads();
    padPart.hidden = !onPads();
    const advice = onPads()
      ? 'Click the floor to place a pad.'
      : 'Click a node, or drag a box round several.';
    setText(heading, describeSelection(session) || advice);
  };
  app.refreshed.on(() => body.hidden || update());
  update();
  addPadFields(Form.in(app, padPart), bench);
  addPosition(form, bench);
  addHeight(form.folder('Height'), bench);
  addTilt(form.folder('Tilt'), bench);
  addTangents(form.folder('Tangents'), bench);
  addShape(form.folder('Track shape'), bench);
}
