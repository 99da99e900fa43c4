// The only file that touches manifold-3d (Lalish and others), and so the only one with WebAssembly objects to free.

import type { Vec3 } from '../values/box.js';
import { messageOf, WorldloomError } from '../values/problem.js';
import { type Body, mapChannels } from './body.js';
import { localOrigin, sortByMaterial, splitVertices } from './split-vertices.js';

export type Operation = 'union' | 'difference' | 'intersection';

/** Vertices that differ only beyond their first three numbers are listed as merged. A run is one material's corners. */
interface ManifoldMesh
  extends Record<'triVerts' | 'mergeFromVert' | 'mergeToVert' | 'runIndex' | 'runOriginalID', Uint32Array> {
  numProp: number;
  vertProperties: Float32Array;
}

interface Manifold {
  getMesh(): ManifoldMesh;
  delete(): void;
}

/** The part of the module that is used here. */
interface Engine {
  Manifold: Record<Operation, (operands: Manifold[]) => Manifold> & {
    new (mesh: ManifoldMesh): Manifold;
    reserveIDs(count: number): number;
  };
  Mesh: new (fields: ManifoldMesh) => ManifoldMesh;
  setup(): void;
}

let engine: Engine | undefined;
let loading: Promise<void> | undefined;

/**
 * Starts the WebAssembly module behind `union`, `difference` and `intersection`. Await it once before using them.
 *
 * @example
 * await loadBooleans();
 * const bowl = sphere().difference(sphere({ radius: 0.45 }).translate([0, 0.3, 0]));
 */
export function loadBooleans(): Promise<void> {
  loading ??= import('./manifold.wasm.js')
    .then(({ instantiate }) => instantiate<Engine>())
    .then((started) => {
      started.setup();
      engine = started;
    })
    .catch((cause: unknown) => {
      loading = undefined;
      const advice = "In a browser, allow 'wasm-unsafe-eval' in any content security policy.";
      throw new WorldloomError('UNSUPPORTED', `Booleans did not start (${messageOf(cause)}). ${advice}`, {}, { cause });
    });
  return loading;
}

/** What turns bodies into manifold's meshes and back. Its materials are told apart by ids from `firstId` on. */
interface Layout {
  readonly like: Body;
  readonly origin: Vec3;
  readonly firstId: number;
}

function toManifoldMesh(unsorted: Body, { origin, firstId }: Layout): ManifoldMesh {
  const { body, runs } = sortByMaterial(unsorted);
  const { vertices, firsts } = splitVertices(body);
  const channels = Object.values(body.channels);
  const numProp = channels.reduce((sum, { size }) => sum + size, 3);
  const vertProperties = new Float32Array(numProp * firsts.length);
  const originals = new Int32Array(body.positions.length / 3).fill(-1);
  const [copies, copied]: number[][] = [[], []];
  for (const [copy, corner] of firsts.entries()) {
    const vertex = body.indices[corner];
    let at = numProp * copy;
    for (let axis = 0; axis < 3; axis++) vertProperties[at++] = body.positions[3 * vertex + axis] - origin[axis];
    for (const { size, values } of channels)
      for (let part = 0; part < size; part++) vertProperties[at++] = values[size * corner + part];
    if (originals[vertex] < 0) {
      originals[vertex] = copy;
    } else {
      copies.push(copy);
      copied.push(originals[vertex]);
    }
  }
  return {
    numProp,
    vertProperties,
    triVerts: vertices,
    mergeFromVert: Uint32Array.from(copies),
    mergeToVert: Uint32Array.from(copied),
    runIndex: Uint32Array.from([...runs.map((run) => run.start), vertices.length]),
    runOriginalID: Uint32Array.from(runs, (run) => firstId + run.material),
  };
}

function fromManifoldMesh(mesh: ManifoldMesh, { like, origin, firstId }: Layout): Body {
  const { numProp, vertProperties, triVerts, runIndex } = mesh;
  const originals = new Uint32Array(vertProperties.length / numProp).map((_, copy) => copy);
  for (const [at, copy] of mesh.mergeFromVert.entries()) originals[copy] = mesh.mergeToVert[at];
  const kept = originals.filter((original, copy) => original === copy);
  const places = new Uint32Array(originals.length);
  for (const [place, copy] of kept.entries()) places[copy] = place;
  const faces = new Uint32Array(triVerts.length / 3);
  for (const [run, id] of mesh.runOriginalID.entries())
    faces.fill(id - firstId, runIndex[run] / 3, runIndex[run + 1] / 3);
  let end = 3;
  const channels = mapChannels(like, ({ size }) => {
    const offset = end;
    end += size;
    return new Float32Array(size * triVerts.length).map(
      (_, at) => vertProperties[numProp * triVerts[Math.floor(at / size)] + offset + (at % size)],
    );
  });
  const positions = new Float64Array(3 * kept.length).map(
    (_, at) => vertProperties[numProp * kept[Math.floor(at / 3)] + (at % 3)] + origin[at % 3],
  );
  return { ...like, positions, indices: triVerts.map((copy) => places[originals[copy]]), faces, channels };
}

/** Each operand is the union of its pieces, which are closed, and all have the channels and materials of `like`. */
export function runBoolean(operation: Operation, operands: readonly (readonly Body[])[], like: Body): Body {
  if (!engine) throw new WorldloomError('USAGE', `Call "await loadBooleans()" once before ${operation}.`);
  const { Manifold, Mesh } = engine;
  const layout = { like, origin: localOrigin(like), firstId: Manifold.reserveIDs(like.materials.length) };
  const owned: Manifold[] = [];
  const own = (made: Manifold): Manifold => owned[owned.push(made) - 1];
  try {
    const united = operands.map((pieces) =>
      own(Manifold.union(pieces.map((piece) => own(new Manifold(new Mesh(toManifoldMesh(piece, layout))))))),
    );
    return fromManifoldMesh(own(Manifold[operation](united)).getMesh(), layout);
  } catch (cause) {
    throw new WorldloomError('GENERATION_FAILED', `The ${operation} failed: ${messageOf(cause)}`, {}, { cause });
  } finally {
    for (const made of owned) made.delete();
  }
}
