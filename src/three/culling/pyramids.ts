import type { Camera } from 'three/webgpu';
import { DepthPyramid } from './depth-pyramid.js';
import type { Kernels } from './kernels.js';

const MOST_PYRAMIDS = 8;

interface Entry {
  readonly camera: Camera;
  readonly pyramid: DepthPyramid;
  used: number;
}

/** A pyramid for each camera and size that has been drawn lately. */
export class Pyramids {
  private entries: Entry[] = [];
  private uses = 0;

  constructor(private readonly kernels: Kernels) {}

  pyramidFor(camera: Camera, width: number, height: number): DepthPyramid {
    this.uses++;
    let found: Entry | undefined;
    for (const entry of this.entries)
      if (entry.camera === camera && entry.pyramid.width === width && entry.pyramid.height === height) found = entry;
    if (!found) {
      found = { camera, pyramid: new DepthPyramid(this.kernels, width, height), used: 0 };
      this.entries.push(found);
    }
    found.used = this.uses;
    // Each use leaves at most one more behind, so one sweep keeps their number down.
    for (let index = this.entries.length - 1; index >= 0; index--)
      if (this.entries[index].used <= this.uses - MOST_PYRAMIDS) this.entries.splice(index, 1)[0].pyramid.dispose();
    return found.pyramid;
  }

  dispose(): void {
    for (const { pyramid } of this.entries) pyramid.dispose();
    this.entries = [];
  }
}
