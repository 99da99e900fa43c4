// Exports for Unreal, Unity, Godot and Blender.

export { type EngineOptions, type EngineResult, exportToEngine } from './export-to-engine.js';
export type {
  ChangesEntry,
  ColliderKind,
  FrameEntry,
  GroundEntry,
  GroundTileEntry,
  InstanceRow,
  Manifest,
  ModelEntry,
  SplineRow,
  Target,
} from './manifest.js';
