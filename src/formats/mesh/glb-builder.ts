// What every GLB is made of: meshes, each route's flags, empties, and the scene that holds them.
import { type Accessor, Document, type Material, type Node, Primitive, WebIO } from '@gltf-transform/core';
import { differsFromDefault, type Row, valueIn } from '../../layout/key-kinds.ts';
import { NODE_KEYS, ZONE_KEYS } from '../../layout/keys.ts';
import type { Route } from '../../layout/layout.ts';
import { findStart } from '../../layout/lookup.ts';
import { quaternionOfAxes } from '../../math/quaternion.ts';
import { countFloorlessPads } from '../../track/fittings/pads.ts';
import type { Track } from '../../track/track.ts';
import { droppedBy } from '../dropped.ts';
import type { WriteResult } from '../format.ts';
import { counted } from '../io/text.ts';
import { type Empty, emptyOfZone } from './empties.ts';
import { linearColour, ROUGHNESS, type TrackMaterial } from './materials.ts';
import type { Triangles } from './triangles.ts';
import { toRightHanded } from './welded-mesh.ts';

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

function routeExtras(track: Track, { id, name, network, closed, nodes }: Route): Record<string, unknown> {
  const spans = track.spansOf(id);
  let distance = 0;
  return {
    ...(name && { name }),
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

export class GlbBuilder {
  readonly gltf = new Document();
  private readonly buffer = this.gltf.createBuffer();
  private readonly materials = new Map<string, Material>();

  constructor(private readonly track: Track) {}

  route(name: string, route: Route): Node {
    return this.gltf.createNode(name).setExtras(routeExtras(this.track, route));
  }

  zones(): Empty[] {
    return this.track.layout.zones.map((zone) => emptyOfZone(zone, { zone: extrasOf(zone, ZONE_ROWS) }));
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

  meshNode(name: string, primitives: readonly Primitive[]): Node {
    const mesh = this.gltf.createMesh(name);
    for (const primitive of primitives) mesh.addPrimitive(primitive);
    return this.gltf.createNode(name).setMesh(mesh);
  }

  triangles({ positions, normals, uvs, indices }: Triangles): Primitive {
    return this.points(positions)
      .setAttribute('NORMAL', this.floats('VEC3', normals))
      .setAttribute('TEXCOORD_0', this.floats('VEC2', uvs))
      .setIndices(this.gltf.createAccessor('', this.buffer).setArray(indices));
  }

  line(positions: readonly number[]): Primitive {
    return this.points(positions).setMode(Primitive.Mode.LINE_STRIP);
  }

  /** Two indices an edge. */
  edges(positions: readonly number[], indices: readonly number[]): Primitive {
    return this.points(positions)
      .setMode(Primitive.Mode.LINES)
      .setIndices(this.gltf.createAccessor('', this.buffer).setArray(new Uint32Array(indices)));
  }

  material({ name, colour }: TrackMaterial): Material {
    const material = this.materials.get(name) ?? this.gltf.createMaterial(name);
    this.materials.set(name, material);
    return material
      .setBaseColorFactor([...linearColour(colour), 1])
      .setMetallicFactor(0)
      .setRoughnessFactor(ROUGHNESS)
      .setDoubleSided(true);
  }

  /** `extras` join the scene's. */
  async finish(nodes: readonly Node[], extras = {}): Promise<WriteResult> {
    const { gltf, track } = this;
    const { layout, lap } = track;
    const { author, notes } = layout;
    const start = findStart(layout);
    const scene = gltf.createScene(layout.name).setExtras({
      start: { route: start?.routeIndex, node: start?.nodeIndex },
      circuit: lap.closed,
      lapLength: lap.length,
      ...(author && { author }),
      ...(notes && { notes }),
      ...extras,
    });
    for (const node of nodes) scene.addChild(node);
    gltf.getRoot().setDefaultScene(scene).getAsset().generator = 'Hoverline';
    const floorless = countFloorlessPads(track);
    return {
      bytes: await new WebIO().writeBinary(gltf),
      dropped: [
        ...droppedBy('glb', layout),
        ...(floorless > 0 ? [`${counted(floorless, 'pad')} with no floor`] : []),
      ],
      notes: [],
    };
  }

  private points(positions: ArrayLike<number>): Primitive {
    return this.gltf.createPrimitive().setAttribute('POSITION', this.floats('VEC3', positions));
  }

  private floats(type: 'VEC2' | 'VEC3', values: ArrayLike<number>): Accessor {
    return this.gltf.createAccessor('', this.buffer).setType(type).setArray(new Float32Array(values));
  }
}
