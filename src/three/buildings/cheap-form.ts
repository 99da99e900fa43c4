import { BufferAttribute, BufferGeometry, Mesh, type TypedArray } from 'three';
import { cheapMesh } from '../../masonry/meshes/cheap-mesh.js';
import type { Vec3 } from '../../values/box.js';
import type { MasonryPart } from '../../values/bricks.js';
import type { Texture } from '../../values/mesh.js';
import { type RowBlock, Rows, type Vessel } from './rows.js';
import { showPlainly, unbounded, type Yard } from './yard.js';

/** A mesh takes no more parts past this many vertices, which bounds the cost of growing or packing it. */
const PAGE_VERTICES = 500_000;
/** A yard's atlas is decoded already. This only asks for the coordinates of its cells. */
const ANY_ATLAS: Texture = { bytes: new Uint8Array(0), mimeType: 'image/png' };

function createVessel(yard: Yard, capacity: number): Vessel {
  const attributes = {
    position: new BufferAttribute(new Float32Array(3 * capacity), 3),
    normal: new BufferAttribute(new Int8Array(4 * capacity), 4, true),
    color: new BufferAttribute(new Uint8Array(4 * capacity), 4, true),
    ...(yard.atlas && { uv: new BufferAttribute(new Uint16Array(2 * capacity), 2, true) }),
  };
  const geometry = Object.assign(new BufferGeometry(), { attributes });
  const mesh = unbounded(new Mesh(geometry), 'far buildings');
  showPlainly(yard, mesh, 'cheap');
  return {
    mesh,
    attributes: Object.values(attributes),
    setCount: (count) => geometry.setDrawRange(0, count),
    dispose: () => yard.wardrobe.discard(mesh),
  };
}

/** The far parts, in a few meshes. Those have no index, so that a part is one run of whole triangles. */
export class CheapForm<Key> {
  private readonly pages: Rows<Key>[] = [];

  constructor(private readonly yard: Yard) {}

  add(key: Key, block: RowBlock): void {
    const { pages, yard } = this;
    const count = block.columns[0].length / 3;
    const roomy = pages.find(({ used }) => used === 0 || used + count <= PAGE_VERTICES);
    const page = roomy ?? new Rows<Key>((capacity) => createVessel(yard, capacity), 0);
    if (!roomy) pages.push(page);
    page.set(key, block, count);
  }

  delete(key: Key): void {
    for (const page of this.pages) page.delete(key);
  }

  flush(origin: Vec3): void {
    for (const page of this.pages) page.flush(origin);
  }

  dispose(): void {
    for (const page of this.pages) page.dispose();
  }
}

export function cheapBlock(part: MasonryPart, { look, atlas }: Yard): Required<RowBlock> {
  const { origin, positions, indices, attributes } = cheapMesh([part], {
    look: { ...look, atlas: atlas ? ANY_ATLAS : undefined },
  });
  const spread = (values: TypedArray, size: number, into: TypedArray, scale = 1): TypedArray => {
    const stride = into.length / indices.length;
    for (let corner = 0; corner < indices.length; corner++)
      for (let lane = 0; lane < size; lane++)
        into[stride * corner + lane] = scale * values[size * indices[corner] + lane];
    return into;
  };
  const columns = [
    spread(positions, 3, new Float32Array(3 * indices.length)),
    spread(attributes.NORMAL.values, 3, new Int8Array(4 * indices.length), 127),
    spread(attributes.COLOR_0.values, 4, new Uint8Array(4 * indices.length)),
  ];
  if (atlas) columns.push(spread(attributes.TEXCOORD_0.values, 2, new Uint16Array(2 * indices.length)));
  return { origin, columns };
}
