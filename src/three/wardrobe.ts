import type { Material as ThreeMaterial, Mesh as ThreeMesh } from 'three';
import { oneOrAll } from './convert.js';
import { disposeWithTextures } from './material.js';
import type { MaterialProvider, MaterialUse } from './material-provider.js';

/** A material of the world's own, and what stands in for it. */
export interface Garment {
  readonly plain: ThreeMaterial;
  readonly use: MaterialUse;
  worn?: ThreeMaterial;
}

/** Owns a view's materials, and keeps its meshes in those that the provider gives. */
export class Wardrobe {
  private readonly garments = new Map<string, Garment>();
  private readonly wearers = new Map<ThreeMesh, readonly Garment[]>();

  constructor(public provider: MaterialProvider | undefined) {}

  garment(key: string, use: MaterialUse, make: () => ThreeMaterial): Garment {
    const garment = this.garments.get(key) ?? { plain: make(), use };
    this.garments.set(key, garment);
    return garment;
  }

  /** One garment for each group of the mesh. */
  dress(mesh: ThreeMesh, garments: readonly Garment[]): void {
    for (const garment of garments) garment.worn ??= this.provider?.(garment.plain, garment.use) ?? garment.plain;
    mesh.material = oneOrAll(garments.map((garment) => garment.worn as ThreeMaterial));
    this.wearers.set(mesh, garments);
  }

  /** Frees the mesh and its geometry. Its materials stay, for others. */
  discard(mesh: ThreeMesh): void {
    this.wearers.delete(mesh);
    mesh.removeFromParent();
    mesh.geometry.dispose();
    mesh.dispose();
  }

  setProvider(provider: MaterialProvider | undefined): void {
    this.provider = provider;
    for (const garment of this.garments.values()) takeOff(garment);
    for (const [mesh, garments] of this.wearers) this.dress(mesh, garments);
  }

  /** Frees the garments whose keys start with this. No mesh may still wear them. */
  forget(prefix: string): void {
    for (const [key, garment] of this.garments) {
      if (!key.startsWith(prefix)) continue;
      takeOff(garment);
      disposeWithTextures(garment.plain);
      this.garments.delete(key);
    }
  }
}

function takeOff(garment: Garment): void {
  if (garment.worn !== garment.plain) garment.worn?.dispose();
  garment.worn = undefined;
}
