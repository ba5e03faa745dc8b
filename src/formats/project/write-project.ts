// A project has a node or a zone on each line and leaves defaults out, so that a diff shows only the edit.
import { DEFAULT_NODE, DEFAULT_ROUTE, DEFAULT_SHAPE, EMPTY_LAYOUT } from '../../layout/create.ts';
import type { Layout, Route, TrackNode } from '../../layout/layout.ts';
import { LIMITS } from '../../layout/limits.ts';
import { findStart } from '../../layout/lookup.ts';
import { DEFAULT_PLAY_SETTINGS, type PlaySettings } from '../../layout/play-settings.ts';
import { DEFAULT_SHIP, DEFAULT_SHIP_STATS } from '../../layout/ship.ts';
import { DEFAULT_ZONE } from '../../layout/zone.ts';
import type { WriteResult } from '../format.ts';
import { encodeText } from '../io/text.ts';
import { DEFAULT_REFERENCE, PROJECT_VERSION } from './defaults.ts';

type Json = Record<string, unknown>;

/** The keys of `defaults`, in its order, at which `values` differs. */
function changed<T extends object>(values: NoInfer<T>, defaults: T): Json {
  const differing: Json = {};
  for (const key in defaults) {
    const [value, usual] = [values[key], defaults[key]];
    const same = value === usual || (Array.isArray(value) && value.length === 3 && `${value}` === `${usual}`);
    if (!same) differing[key] = value;
  }
  return differing;
}

const unlessEmpty = (json: Json) =>
  Object.values(json).some((value) => value !== undefined) ? json : undefined;

function membersOf(json: object): [string, unknown][] {
  return Object.entries(json).filter(([, value]) => value !== undefined);
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{ ${membersOf(value)
    .map(([key, member]) => `"${key}": ${inline(member)}`)
    .join(', ')} }`;
}

/** JSON that is already written. */
class Line {
  constructor(readonly text: string) {}
}

function indented(value: unknown, indent: string): string {
  if (value instanceof Line) return value.text;
  if (typeof value !== 'object' || value === null) return inline(value);
  const inner = `${indent}  `;
  if (!Array.isArray(value)) {
    const members = membersOf(value).map(([key, member]) => `${inner}"${key}": ${indented(member, inner)}`);
    return `{\n${members.join(',\n')}\n${indent}}`;
  }
  if (typeof value[0] !== 'object') return inline(value);
  return `[\n${value.map((item) => inner + indented(item, inner)).join(',\n')}\n${indent}]`;
}

/** Nodes never change, so an autosave writes only those that the last edit made. */
const nodeLines = new WeakMap<TrackNode, Line>();

function nodeLine(node: TrackNode): Line {
  let line = nodeLines.get(node);
  if (!line) {
    const json = { position: node.position, ...changed(node, DEFAULT_NODE), shape: undefined };
    line = new Line(inline({ ...json, shape: unlessEmpty(changed(node.shape, DEFAULT_SHAPE)) }));
    nodeLines.set(node, line);
  }
  return line;
}

function routeJson(route: Route, layout: Layout): Json {
  const link = layout.routes.findIndex(({ id }) => id === route.link);
  const settings = changed({ ...route, link: link < 0 ? null : link }, DEFAULT_ROUTE);
  return { ...settings, nodes: route.nodes.map(nodeLine) };
}

function playJson(play: PlaySettings): Json | undefined {
  const name = play.ship.name === DEFAULT_SHIP.name ? undefined : play.ship.name;
  const ship = unlessEmpty({ name, stats: unlessEmpty(changed(play.ship.stats, DEFAULT_SHIP_STATS)) });
  return unlessEmpty({ ...changed(play, DEFAULT_PLAY_SETTINGS), ship });
}

function startJson(layout: Layout): Line | undefined {
  const start = findStart(layout);
  if (!start || (start.routeIndex === 0 && start.nodeIndex === 0)) return undefined;
  return new Line(inline({ route: start.routeIndex, node: start.nodeIndex }));
}

export function projectText(layout: Layout): string {
  const { reference, zones, rules, ctlSource } = layout;
  const { name, sectionLength, junctionThreshold, supports } = EMPTY_LAYOUT;
  const project = {
    format: 'hoverline',
    version: PROJECT_VERSION,
    ...changed(layout, { name, sectionLength, junctionThreshold, supports }),
    start: startJson(layout),
    play: playJson(layout.play),
    routes: layout.routes.map((route) => routeJson(route, layout)),
    zones: zones.length > 0 ? zones.map((zone) => new Line(inline(changed(zone, DEFAULT_ZONE)))) : undefined,
    reference: reference
      ? { path: reference.path, ...changed(reference, DEFAULT_REFERENCE), data: reference.data ?? undefined }
      : undefined,
    rules: rules ?? undefined,
    ctlSource,
  };
  return `${indented(project, '')}\n`;
}

export function writeProject(layout: Layout): WriteResult {
  const bytes = encodeText(projectText(layout));
  const tooLarge =
    'The file is over the limit for opening; clear the reference image or the rules, and save again.';
  return { bytes, dropped: [], notes: bytes.length > LIMITS.fileBytes ? [tooLarge] : [] };
}
