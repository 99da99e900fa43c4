import { hypot, lerp } from '../math/scalar.js';
import { placeFootprint } from '../scatter/seat.js';
import type { Asset } from '../values/asset.js';
import type { Vec2 } from '../values/box.js';
import type { Mesh } from '../values/mesh.js';
import { type Content, type Instances, TRANSFORM_STRIDE } from '../values/things.js';
import { type Canvas, type Texturing, VERTEX_FLOATS } from './canvas.js';
import { pictureOf, Texels, vertexColors } from './vertex-colors.js';

/** A thing with a smaller radius than this, in pixels, is a speck of its mean colour. */
const SPECK_RADIUS = 0.75;
/** Specks get no shadows of their own, so they are darkened by about what those would take. */
const SPECK_SHADE = 0.6;
/** A thing takes one coarser level of detail for each of these radii, in pixels, that it is smaller than. */
const LEVEL_RADII = [40, 10, 3];

interface Prepared {
  mesh: Mesh;
  /** With the colours filled in; the rest is rewritten for each instance. */
  vertices: Float32Array;
  picture?: Texturing;
}

interface Appearance {
  /** Finest first. */
  levels: Prepared[][];
  color: number[];
}

async function prepare(mesh: Mesh, texels: Texels): Promise<Prepared> {
  const colors = await vertexColors(mesh, texels);
  const vertices = new Float32Array((colors.length / 3) * VERTEX_FLOATS);
  for (let from = 0, to = 3; from < colors.length; from += 3, to += VERTEX_FLOATS) {
    for (let channel = 0; channel < 3; channel++) vertices[to + channel] = colors[from + channel];
  }
  return { mesh, vertices };
}

async function withPicture(part: Prepared, texels: Texels): Promise<Prepared> {
  const picture = await pictureOf(part.mesh, texels);
  if (!picture) return part;
  const { values } = part.mesh.attributes.TEXCOORD_0;
  for (let at = 0; at < values.length; at++) part.vertices[(at >> 1) * VERTEX_FLOATS + 3 + (at & 1)] = values[at];
  return { ...part, picture };
}

function meanColor(parts: readonly Prepared[]): number[] {
  const count = parts.reduce((sum, part) => sum + part.vertices.length / VERTEX_FLOATS, 0);
  return [3, 4, 5].map((channel) => {
    let sum = 0;
    for (const { vertices } of parts)
      for (let at = channel; at < vertices.length; at += VERTEX_FLOATS) sum += vertices[at];
    return (SPECK_SHADE * sum) / count;
  });
}

/** Draws tiles' content onto a canvas. */
export class Painter {
  /** Where things with no model stand. They are left for `drawMarkers`, so that nothing hides or shades them. */
  readonly markers: Vec2[] = [];
  private readonly assets = new Map<string, Appearance>();
  private readonly texels = new Texels();

  constructor(private readonly canvas: Canvas) {}

  async paint(content: Content): Promise<void> {
    for (const { mesh, role } of content.meshes) {
      this.draw(
        await prepare(mesh, this.texels),
        [...mesh.origin, 0, 0, 0, 1, 1, 1, 1],
        role === 'water' ? 'water' : 'solid',
      );
    }
    for (const batch of content.instances) await this.paintInstances(batch);
  }

  private async lookOf(asset: Asset): Promise<Appearance> {
    let look = this.assets.get(asset.hash);
    if (!look) {
      const levels = await Promise.all(
        asset.levels.map((meshes) => Promise.all(meshes.map((mesh) => prepare(mesh, this.texels)))),
      );
      look = { levels, color: meanColor(levels[0]) };
      levels[0] = await Promise.all(levels[0].map((part) => withPicture(part, this.texels)));
      this.assets.set(asset.hash, look);
    }
    return look;
  }

  private async paintInstances({ asset, count, transforms, role }: Instances): Promise<void> {
    const { canvas } = this;
    const look = asset && (await this.lookOf(asset));
    for (let row = 0; row < count; row++) {
      const transform = transforms.subarray(row * TRANSFORM_STRIDE, (row + 1) * TRANSFORM_STRIDE);
      const [x, , z] = transform;
      const radius = ((asset?.radius ?? 0) * transform[7]) / canvas.metresPerPixel;
      if (asset && look && role === 'fence') this.traceFence(asset, transform, look.color);
      if (!look) {
        this.markers.push([x, z]);
      } else if (radius < SPECK_RADIUS) {
        canvas.speck(x, z, look.color, 2.5 * radius * radius);
      } else {
        const level = Math.min(LEVEL_RADII.filter((least) => radius < least).length, look.levels.length - 1);
        for (const part of look.levels[level]) this.draw(part, transform, 'solid');
      }
    }
  }

  /** From above a fence is thinner than a pixel, so a line is drawn along its longer side. */
  private traceFence({ extent: { min, max } }: Asset, transform: Float64Array, color: number[]): void {
    const ends =
      (max[0] - min[0]) * transform[7] > (max[2] - min[2]) * transform[9]
        ? [min[0], 0, max[0], 0]
        : [0, min[2], 0, max[2]];
    const line = new Float64Array(6);
    placeFootprint(line, Float64Array.from(ends), transform, 0);
    const steps = Math.ceil((2 * hypot(line[3] - line[0], line[5] - line[2])) / this.canvas.metresPerPixel);
    for (let step = 0; step < steps; step++)
      this.canvas.speck(lerp(line[0], line[3], step / steps), lerp(line[2], line[5], step / steps), color, 1);
  }

  private draw({ mesh, vertices, picture }: Prepared, transform: Iterable<number>, layer: 'solid' | 'water'): void {
    const [tx, ty, tz, qx, qy, qz, qw, sx, sy, sz] = transform;
    const [xx, xy, xz] = [1 - 2 * (qy * qy + qz * qz), 2 * (qx * qy - qz * qw), 2 * (qx * qz + qy * qw)];
    const [yx, yy, yz] = [2 * (qx * qy + qz * qw), 1 - 2 * (qx * qx + qz * qz), 2 * (qy * qz - qx * qw)];
    const [zx, zy, zz] = [2 * (qx * qz - qy * qw), 2 * (qy * qz + qx * qw), 1 - 2 * (qx * qx + qy * qy)];
    const { canvas } = this;
    const { positions } = mesh;
    const normals = mesh.attributes.NORMAL?.values;
    for (let from = 0, to = 0; from < positions.length; from += 3, to += VERTEX_FLOATS) {
      const x = positions[from] * sx;
      const y = positions[from + 1] * sy;
      const z = positions[from + 2] * sz;
      vertices[to] = canvas.columnOf(tx + (xx * x + xy * y + xz * z));
      vertices[to + 1] = canvas.rowOf(tz + (zx * x + zy * y + zz * z));
      vertices[to + 2] = ty + yx * x + yy * y + yz * z;
      if (!normals) continue;
      vertices[to + 6] = xx * normals[from] + xy * normals[from + 1] + xz * normals[from + 2];
      vertices[to + 7] = zx * normals[from] + zy * normals[from + 1] + zz * normals[from + 2];
    }
    canvas.fill(vertices, mesh.indices, layer, picture);
  }
}
