import { Vector3 } from 'three/webgpu';
import type { Vec2, Vec3 } from 'worldloom';
import { useViewer } from './viewer.js';

const VISITING_DISTANCE = 28;

export function visitPlace(at: Vec2 | Vec3): void {
  useViewer.getState().viewer?.steer((rig, { probe }) => {
    const place = at.length === 3 ? new Vector3(...at) : new Vector3(at[0], 0, at[1]);
    rig.visit((at.length === 2 && probe.topAt(place)) || place, Math.min(VISITING_DISTANCE, rig.range[1] / 8));
  });
}
