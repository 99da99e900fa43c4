// Instance tables and splines, in the engine's frame.

import { about } from '../masonry/rotations.js';
import type { Asset } from '../values/asset.js';
import type { Vec3 } from '../values/box.js';
import { composed, rotated } from '../values/rotations.js';
import { type Content, type Instances, type MeshThing, type Thing, thingAt } from '../values/things.js';
import { move, vectorAt } from '../values/vectors.js';
import type { PlanFeature } from '../values/works.js';
import type { ExportFiles } from './files.js';
import type { Frame } from './frame.js';
import type { InstanceRow, Label, Manifest, ModelEntry, Placement, SplineRow } from './manifest.js';
import type { Model, Models } from './models.js';
import { Names } from './names.js';

/** Editors parse a table whole, and some as one string. */
const ROWS_PER_TABLE = 100_000;
const UP: Vec3 = [0, 1, 0];

function labelOf({ id, role, node, parent, tags, attributes }: Label): Label {
  return { id, role, node, parent, tags, attributes };
}

/** Where the source of an asset goes: scaled, turned and moved as its description says, and then placed. */
function placementOfSource({ position, rotation, scale }: Placement, { pivot, declared }: Asset): Placement {
  const { yaw = 0, scale: own = [1, 1, 1] } = declared ?? {};
  const [across, ahead] = Math.round(yaw / 90) % 2 ? [2, 0] : [0, 2];
  return {
    position: move(position, rotated(rotation, [pivot[0] * scale[0], pivot[1] * scale[1], pivot[2] * scale[2]])),
    rotation: composed(rotation, about(UP, yaw)),
    scale: [scale[across] * own[0], scale[1] * own[1], scale[ahead] * own[2]],
  };
}

function rowOf(thing: Thing, model: ModelEntry | undefined, frame: Frame): InstanceRow {
  const { asset, passable } = thing;
  const path = asset?.declared?.enginePath;
  return {
    ...labelOf(thing),
    model: model?.name,
    passable: passable || undefined,
    ...frame.placement(thing),
    engine: asset && path ? { path, ...frame.placement(placementOfSource(thing, asset)) } : undefined,
  };
}

function thingOfMesh({ mesh, yaw = 0, collider: _, ...label }: MeshThing): Thing {
  return { ...label, position: mesh.origin, rotation: about(UP, yaw), scale: [1, 1, 1] };
}

/** Gathers what tiles hold, by the node that placed it. */
export class Tables {
  private readonly nodes = new Map<string, { things: Instances | Thing; model?: Model }[]>();

  constructor(private readonly models: Models) {}

  add({ meshes, instances }: Content): void {
    const keep = (things: Instances | Thing, model?: Model): void => {
      if (!this.nodes.has(things.node)) this.nodes.set(things.node, []);
      this.nodes.get(things.node)?.push({ things, model });
    };
    for (const thing of meshes) keep(thingOfMesh(thing), this.models.ofThing(thing));
    for (const batch of instances) if (batch.count > 0) keep(batch, this.models.ofBatch(batch));
  }

  write(frame: Frame, files: ExportFiles): Pick<Manifest, 'models' | 'tables' | 'counts'> {
    const models = this.models.write(files);
    const names = new Names();
    const tables: Manifest['tables'] = [];
    const counts = new Map<string, number>();
    for (const node of [...this.nodes.keys()].sort()) {
      const rows: InstanceRow[] = [];
      let part = 0;
      const flush = (): void => {
        const name = names.take(part++ === 0 ? node : `${node}/${part}`, node);
        tables.push({ node, count: rows.length, file: files.addRows(`instances/${name}.json`, 'instances', rows) });
        rows.length = 0;
      };
      for (const { things, model } of this.nodes.get(node) ?? []) {
        const count = 'count' in things ? things.count : 1;
        counts.set(things.role, (counts.get(things.role) ?? 0) + count);
        for (let row = 0; row < count; row++) {
          rows.push(rowOf('count' in things ? thingAt(things, row) : things, model && models.get(model), frame));
          if (rows.length === ROWS_PER_TABLE) flush();
        }
      }
      if (rows.length > 0) flush();
    }
    const roles = [...counts].sort(([a], [b]) => (a < b ? -1 : 1));
    return { models: [...models.values()], tables, counts: Object.fromEntries(roles) };
  }
}

export function splineOf(feature: PlanFeature, frame: Frame): SplineRow {
  const { points, widths } = feature;
  const count = points.length / 3;
  const closed = count > 2 && [0, 1, 2].every((axis) => points[axis] === points[points.length - 3 + axis]);
  return {
    ...labelOf(feature),
    closed,
    points: Array.from({ length: closed ? count - 1 : count }, (_, at) => ({
      position: frame.point(vectorAt(points, at)),
      width: widths && frame.length(widths[at]),
    })),
  };
}
