import { safeParse } from 'valibot';
import { createJumpZone, createNode, createRoute, createZone } from '../../layout/create.ts';
import { InputError } from '../../layout/input-error.ts';
import { type ValuesOf, withDefaults } from '../../layout/key-kinds.ts';
import { LAYOUT_KEYS, NODE_KEYS, ROUTE_KEYS } from '../../layout/keys.ts';
import type { Blockout, Layout, NodeId, Route, TrackNode } from '../../layout/layout.ts';
import { checkCount, LIMITS } from '../../layout/limits.ts';
import { shapeSharer } from '../../layout/shared-shapes.ts';
import type { ReadResult } from '../format.ts';
import { parseJson } from '../io/json.ts';
import { counted, decodeText, listed, quote } from '../io/text.ts';
import { FILE_MIGRATIONS } from '../migrations.ts';
import { describeIssue, projectSchema } from './schema.ts';
import { meshFrom, type StoredMesh } from './stored-mesh.ts';

type Json = Record<string, unknown>;

/** With its defaults, but with indices where a layout has ids. */
type Project = Omit<ValuesOf<typeof LAYOUT_KEYS>, 'start' | 'blockout'> & {
  readonly blockout?: Omit<Blockout, 'mesh'> & { readonly mesh: StoredMesh };
  readonly start: { readonly route: number; readonly node: number } | null;
};

const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;
const listIn = (value: unknown, key: string): unknown[] =>
  isObject(value) && Array.isArray(value[key]) ? value[key] : [];

/** A node has at most seven lists and objects, besides its pads. */
const MOST_CONTAINERS = 20 * LIMITS.nodes;

function inPresentVersion(json: unknown): unknown {
  if (!isObject(json) || json.format !== 'hoverline') {
    throw new InputError('this is not a Hoverline project: it lacks "format": "hoverline"');
  }
  const migrations = FILE_MIGRATIONS.project;
  if (migrations.knows(json.version)) return migrations.upgrade(json, json.version);
  throw new InputError(
    typeof json.version === 'number' && json.version > migrations.version
      ? `project version ${json.version} is newer than version ${migrations.version}, which this Hoverline reads; update Hoverline`
      : `version must be the number ${migrations.version}`,
  );
}

/** Comes before the schema, since a huge file is slow to check. */
function checkCounts(json: unknown): void {
  const routes = listIn(json, 'routes');
  checkCount('routes', routes.length);
  checkCount('zones', listIn(json, 'zones').length);
  checkCount(
    'nodes',
    routes.reduce((sum: number, route) => sum + listIn(route, 'nodes').length, 0),
  );
}

/** Notes each key of `given` that the schema left out of `kept`, with the first place at which it occurs. */
function findUnknownKeys(given: unknown, kept: unknown, place: string, found: Map<string, string>): void {
  if (given === kept || !isObject(given) || !isObject(kept)) return;
  for (const key of Object.keys(given)) {
    // A node that has been made has an id, which no file gives it. Only the layout's own is stored.
    if ((key === 'id' && place !== '') || !Object.hasOwn(kept, key)) {
      if (!found.has(key)) found.set(key, place ? `${quote(key)} in ${place.slice(1)}` : quote(key));
    } else if (isObject(given[key])) {
      findUnknownKeys(
        given[key],
        kept[key],
        Array.isArray(given) ? `${place}[${key}]` : `${place}.${key}`,
        found,
      );
    }
  }
}

function nodeMaker(): (given: object) => TrackNode {
  const share = shapeSharer();
  return (given) => {
    const node = withDefaults(NODE_KEYS, given);
    return createNode(node.position, { ...node, shape: share(node.shape) });
  };
}

function toRoutes(given: readonly Json[]): Route[] {
  const routes = given.map(({ nodes = [], ...settings }) =>
    createRoute(nodes as TrackNode[], withDefaults(ROUTE_KEYS, settings) as Partial<Route>),
  );
  return routes.map((route, r) => {
    const { link } = route;
    if (link === null) return route;
    if (routes[link]) return { ...route, link: routes[link].id };
    throw new InputError(`routes[${r}].link is ${link}, but the file has ${counted(routes.length, 'route')}`);
  });
}

function toStart({ start }: Project, routes: readonly Route[]): NodeId | null {
  if (!start || (start.route === 0 && start.node === 0)) return null;
  const node = routes[start.route]?.nodes[start.node];
  if (!node)
    throw new InputError(`start is route ${start.route}, node ${start.node}, and there is no such node`);
  return node.id;
}

function toLayout({ format: _format, version: _version, routes: inFile, ...given }: Json): Layout {
  const { blockout, ...project } = withDefaults(LAYOUT_KEYS, given) as object as Project;
  const routes = toRoutes(inFile as Json[]);
  return {
    ...project,
    routes,
    start: toStart(project, routes),
    zones: project.zones.map((zone) => createZone(zone)),
    jumpZones: project.jumpZones?.map((zone) => createJumpZone(zone)),
    ...(blockout && { blockout: { ...blockout, mesh: meshFrom(blockout.mesh) } }),
  };
}

const NOT_FETCHED =
  'the blockout is left out, since it holds no triangles and a project fetches no file or address; add the model again';

/** Such as one that gives a path or an address in their place. */
const lacksTriangles = (blockout: unknown) =>
  !(
    isObject(blockout) &&
    isObject(blockout.mesh) &&
    ('positions' in blockout.mesh || 'indices' in blockout.mesh)
  );

export function readProject(bytes: Uint8Array): ReadResult {
  const parsed = parseJson(decodeText(bytes), MOST_CONTAINERS, counted(LIMITS.nodes, 'node'));
  const { blockout, ...rest } = inPresentVersion(parsed) as Json;
  const json = lacksTriangles(blockout) ? rest : { ...rest, blockout };
  checkCounts(json);
  const result = safeParse(projectSchema(nodeMaker()), json, { abortEarly: true });
  if (!result.success) throw new InputError(describeIssue(result.issues[0]));
  const unknown = new Map<string, string>();
  findUnknownKeys(json, result.output, '', unknown);
  const warnings = unknown.size > 0 ? [`unknown keys are ignored: ${listed([...unknown.values()])}`] : [];
  if (blockout && json === rest) warnings.push(NOT_FETCHED);
  return { layout: toLayout(result.output), warnings };
}
