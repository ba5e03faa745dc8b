// Binary glTF: the floor and walls, each route's lines and flags, and empties for zones and a race's fittings.

import { type Accessor, Document, type Material, type Node, Primitive, WebIO } from '@gltf-transform/core';
import { networkColours } from '../../gpu/track/network-looks.ts';
import { differsFromDefault, type Row, valueIn } from '../../layout/key-kinds.ts';
import { NODE_KEYS, ZONE_KEYS } from '../../layout/keys.ts';
import type { Layout, Route } from '../../layout/layout.ts';
import { findStart } from '../../layout/lookup.ts';
import { quaternionOfAxes } from '../../math/quaternion.ts';
import { countFloorlessPads } from '../../track/fittings/pads.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { droppedBy } from '../dropped.ts';
import type { WriteResult } from '../format.ts';
import { counted } from '../io/text.ts';
import { type Empty, emptiesOfFittings, emptyOfZone } from './empties.ts';
import { type Part, trackToExport } from './tiles.ts';
import { trianglesOf } from './triangles.ts';
import { type RouteFaces, toRightHanded, WeldedMesh } from './welded-mesh.ts';

const ROUGHNESS = 0.6;
const LINES = { 'centre line': RING.CENTRE, 'left edge': RING.LEFT, 'right edge': RING.RIGHT };

/** glTF's colours are linear, and the layout's are sRGB. */
function linearColour(hex: string): [number, number, number, number] {
  const channel = (at: number) => {
    const value = Number.parseInt(hex.slice(at, at + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  return [channel(1), channel(3), channel(5), 1];
}

const FLAG_ROWS = NODE_KEYS.rows.filter(({ kind }) => kind === 'flag');
/** A zone's name and box are those of its glTF node. */
const ZONE_ROWS = ZONE_KEYS.rows.filter(({ key, kind }) => key !== 'name' && kind !== 'vector');

/** A later key is left out where it is not used, so that it changes no other layout's file. */
function extrasOf(values: object, rows: readonly Row[]): Record<string, unknown> {
  const held = rows.filter(
    (row) => row.keptBy.includes('glb') && (!row.later || differsFromDefault(values, row)),
  );
  return Object.fromEntries(held.map((row) => [row.key, valueIn(values, row)]));
}

function routeExtras(track: Track, { id, network, closed, nodes }: Route): Record<string, unknown> {
  const spans = track.spansOf(id);
  let distance = 0;
  return {
    network,
    closed,
    nodes: nodes.map((node, index) => {
      distance += spans[index - 1]?.length ?? 0;
      return {
        position: toRightHanded(node.position),
        distance,
        tilt: node.tilt,
        ...extrasOf(node, FLAG_ROWS),
      };
    }),
  };
}

/** A line along a ring point for each stretch between gaps. */
function stretchesOf(spans: readonly Span[], point: number): number[][] {
  const stretches: number[][] = [[]];
  for (const span of spans) {
    const line = stretches[stretches.length - 1];
    if (span.isGap) stretches.push([]);
    for (let section = line.length > 0 ? 1 : 0; !span.isGap && section <= span.sections; section++) {
      line.push(...toRightHanded(ringValue({ span, section }, point)));
    }
  }
  return stretches.filter((line) => line.length > 0);
}

class GlbBuilder {
  readonly gltf = new Document();
  private readonly buffer = this.gltf.createBuffer();
  private readonly materials = new Map<string, Material>();

  constructor(private readonly track: Track) {}

  surface(name: 'Floor' | 'Walls', part: Part): Node[] {
    const welded = new WeldedMesh(this.track, part);
    if (welded.routes.length === 0) return [];
    const mesh = this.gltf.createMesh(name);
    for (const share of welded.routes) {
      const { colours, network } = share.route;
      const colour = (colours ?? networkColours(network))[part === 'floor' ? 'floor' : 'walls'];
      const material = this.material(`${name} ${colours ? colour : network}`, colour);
      mesh.addPrimitive(this.triangles(welded, share).setMaterial(material));
    }
    return [this.gltf.createNode(name).setMesh(mesh)];
  }

  route(route: Route, index: number): Node {
    const node = this.gltf.createNode(`Route ${index}`).setExtras(routeExtras(this.track, route));
    for (const [line, point] of Object.entries(LINES)) {
      const stretches = stretchesOf(this.track.spansOf(route.id), point);
      if (stretches.length === 0) break;
      const mesh = this.gltf.createMesh(`Route ${index} ${line}`);
      for (const stretch of stretches) {
        const primitive = this.gltf.createPrimitive().setMode(Primitive.Mode.LINE_STRIP);
        mesh.addPrimitive(primitive.setAttribute('POSITION', this.floats('VEC3', stretch)));
      }
      node.addChild(this.gltf.createNode(mesh.getName()).setMesh(mesh));
    }
    return node;
  }

  empty({ name, position, axes, scale = [1, 1, 1], extras }: Empty): Node {
    const [x, y, z, w] = quaternionOfAxes(axes);
    return this.gltf
      .createNode(name)
      .setTranslation(toRightHanded(position))
      .setRotation([x, -y, -z, w])
      .setScale(scale)
      .setExtras(extras);
  }

  private triangles(welded: WeldedMesh, share: RouteFaces): Primitive {
    const { positions, normals, uvs, indices } = trianglesOf(welded, share);
    return this.gltf
      .createPrimitive()
      .setAttribute('POSITION', this.floats('VEC3', positions))
      .setAttribute('NORMAL', this.floats('VEC3', normals))
      .setAttribute('TEXCOORD_0', this.floats('VEC2', uvs))
      .setIndices(this.gltf.createAccessor('', this.buffer).setArray(indices));
  }

  private floats(type: 'VEC2' | 'VEC3', values: ArrayLike<number>): Accessor {
    return this.gltf.createAccessor('', this.buffer).setType(type).setArray(new Float32Array(values));
  }

  private material(name: string, colour: string): Material {
    const material = this.materials.get(name) ?? this.gltf.createMaterial(name);
    this.materials.set(name, material);
    return material
      .setBaseColorFactor(linearColour(colour))
      .setMetallicFactor(0)
      .setRoughnessFactor(ROUGHNESS)
      .setDoubleSided(true);
  }
}

export async function writeGlb(layout: Layout): Promise<WriteResult> {
  const track = trackToExport(layout);
  const builder = new GlbBuilder(track);
  const start = findStart(layout);
  const scene = builder.gltf.createScene(layout.name).setExtras({
    start: { route: start?.routeIndex, node: start?.nodeIndex },
    circuit: track.lap.closed,
    lapLength: track.lap.length,
  });
  const nodes = [
    ...builder.surface('Floor', 'floor'),
    ...builder.surface('Walls', 'wall'),
    ...layout.routes.map((route, index) => builder.route(route, index)),
    ...layout.zones.map((zone) => builder.empty(emptyOfZone(zone, { zone: extrasOf(zone, ZONE_ROWS) }))),
    ...emptiesOfFittings(track).map((empty) => builder.empty(empty)),
  ];
  for (const node of nodes) scene.addChild(node);
  builder.gltf.getRoot().setDefaultScene(scene).getAsset().generator = 'Hoverline';
  const floorless = countFloorlessPads(track);
  return {
    bytes: await new WebIO().writeBinary(builder.gltf),
    dropped: [
      ...droppedBy('glb', layout),
      ...(floorless > 0 ? [`${counted(floorless, 'pad')} with no floor`] : []),
    ],
    notes: [],
  };
}
