// Each engine's axes and units. A model's file is plain glTF, which the engine's importer converts in its own way, so a
// placement is the one that puts the converted model where it belongs.

import type { Vec3 } from '../values/box.js';
import type { Rotation } from '../values/bricks.js';
import type { FrameEntry, Placement, Target } from './manifest.js';

interface Axes extends Omit<FrameEntry, 'origin'> {
  vector(vector: Vec3): Vec3;
  rotation(rotation: Rotation): Rotation;
}

const METRES = { unit: 'm', unitsPerMeter: 1, east: '+X' } as const;

const AXES: Readonly<Record<Target, Axes>> = {
  unreal: {
    unit: 'cm',
    unitsPerMeter: 100,
    east: '+X',
    handedness: 'left',
    up: '+Z',
    north: '-Y',
    vector: ([x, y, z]) => [x, z, y],
    // A reflection reverses the sense of every turn, as well as moving its axis.
    rotation: ([x, y, z, w]) => [-x, -z, -y, w],
  },
  unity: {
    ...METRES,
    handedness: 'left',
    up: '+Y',
    north: '+Z',
    vector: ([x, y, z]) => [x, y, -z],
    // The world negates z, but glTFast negates a model's x. So this is (-x, -y, z, w) after half a turn about Y.
    rotation: ([x, y, z, w]) => [-z, w, -x, y],
  },
  godot: { ...METRES, handedness: 'right', up: '+Y', north: '-Z', vector: (same) => same, rotation: (same) => same },
  blender: {
    ...METRES,
    handedness: 'right',
    up: '+Z',
    north: '+Y',
    vector: ([x, y, z]) => [x, -z, y],
    rotation: ([x, y, z, w]) => [x, -z, y, w],
  },
};

export class Frame {
  private readonly axes: Axes;

  constructor(
    readonly target: Target,
    readonly origin: Vec3,
  ) {
    this.axes = AXES[target];
  }

  get entry(): FrameEntry {
    const { unit, unitsPerMeter, handedness, up, east, north } = this.axes;
    return { unit, unitsPerMeter, handedness, up, east, north, origin: this.origin };
  }

  length(metres: number): number {
    return metres * this.axes.unitsPerMeter + 0;
  }

  height(y: number): number {
    return this.length(y - this.origin[1]);
  }

  point(point: Vec3): Vec3 {
    const { origin } = this;
    const [x, y, z] = this.axes.vector([point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]]);
    return [this.length(x), this.length(y), this.length(z)];
  }

  placement({ position, rotation, scale }: Placement): Placement {
    return {
      position: this.point(position),
      rotation: this.axes.rotation(rotation),
      scale: this.axes.up === '+Z' ? [scale[0], scale[2], scale[1]] : scale,
    };
  }
}
