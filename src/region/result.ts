// The result of the Seele Scatter Regions plugin's command, with its keys. Lengths are Unreal's: centimetres, Z up.

/** `[X, Y, Z]` in Unreal's frame. */
export type UnrealVector = readonly [X: number, Y: number, Z: number];

/** A transform in Unreal's frame and centimetres. */
export interface UnrealTransform {
  /** Of the mesh's own pivot. */
  location: UnrealVector;
  /** Degrees, as an FRotator. */
  rotation: { pitch: number; yaw: number; roll: number };
  /** The same rotation, as an FQuat. */
  quaternion: readonly [X: number, Y: number, Z: number, W: number];
  scale: UnrealVector;
}

/** One mesh for an engine script to spawn. */
export interface RegionInstance {
  slot: string;
  /** As the recipe wrote it, or for a generated mesh the name of its file. */
  mesh: string;
  id: string;
  transform: UnrealTransform;
  /** Of a model, such as `building` or `prop`. A surface that was made for its place has none, and cannot be edited. */
  role?: string;
  /** Where edits take the thing to be, if its mesh has another pivot or front. */
  anchor?: UnrealTransform;
}

/** The plugin's codes: for the request, its recipe, its world, and for placing nothing. */
export type RegionErrorCode = 'INVALID_SPEC' | 'ASSET_NOT_FOUND' | 'WORLD_UNAVAILABLE' | 'BUILD_FAILED';

/** What a result has once generation has run. */
export interface RegionFigures {
  region_actor: string;
  recipe_row: string;
  recipe_asset: string;
  instance_count: number;
  /** Distinct pairs of slot and mesh. */
  component_count: number;
  projection_attempts: number;
  projection_hits: number;
  projection_misses: number;
  slot_counts: Record<string, number>;
  /** Absent if nothing was placed. */
  bounds?: { min: UnrealVector; max: UnrealVector; origin: UnrealVector; extent: UnrealVector };
  instances: RegionInstance[];
  /** What carries buildings on sloping ground. Spawn them too. The plugin has no such slot, so no count has them. */
  foundations: RegionInstance[];
}

/** The answer to a request, with the plugin's keys. Its figures are there once generation has run. */
export interface RegionResult extends Partial<RegionFigures> {
  /** Exactly when there are no errors. */
  success: boolean;
  command: 'generate_scatter_region';
  generator: 'worldloom';
  region_type: string;
  seed: number;
  warnings: string[];
  errors: { code: RegionErrorCode; message: string }[];
}

/** The answer to what is not a request at all. */
export interface RegionRefusal {
  success: false;
  error: string;
}

/** Ends the work on a request, and becomes the error of its result. */
export class RegionFault extends Error {
  constructor(
    readonly code: RegionErrorCode,
    message: string,
  ) {
    super(message);
  }
}
