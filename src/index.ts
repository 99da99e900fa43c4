// Loading, asking, editing and building worlds, and defining nodes of your own.

export { z } from 'zod';
export { Cache, type CacheOptions } from './graph/cache.js';
export type { Computable } from './graph/computable.js';
export type {
  Declaration as ParameterDeclaration,
  ItemType as ParameterItemType,
  Parameter,
} from './graph/declarations.js';
export type { Ports } from './graph/define-node.js';
export {
  type Dependence,
  defineNode,
  type NodeContext,
  type NodeDefinition,
  type NodeSpec,
  type NodeType,
  type Steps,
  type Tally,
} from './graph/define-node.js';
export type { DeclaredAssets } from './graph/define-world.js';
export { defineWorld, type WorldDocument } from './graph/define-world.js';
export type { NodeWork } from './graph/evaluate.js';
export type { Output } from './graph/handles.js';
export { type ImportedDocument, importDocument } from './graph/import-document.js';
export type { NumberOptions as NumberParamOptions } from './graph/params.js';
export { param } from './graph/params.js';
export type { PointChoice } from './graph/point-choice.js';
export type { FileFormats, LoadedFile, Path as DocumentPath } from './graph/references.js';
export type { Regions } from './graph/regions.js';
export type { Requirement, ThingsWanted, Whereabouts } from './graph/requirements.js';
export { drawMap, type MapOptions, type MapResult } from './map/draw-map.js';
export type { Box, Vec2, Vec3 } from './values/box.js';
export type { Collider, ColliderShape } from './values/collider.js';
export type { Edit, EditsFile, Place as EditPlace } from './values/edits.js';
export { type ErrorCode, type Problem, WorldloomError } from './values/problem.js';
export type { Selector } from './values/selector.js';
export type { Thing } from './values/things.js';
export { VERSION } from './values/version.js';
export type { Executor } from './workers/executor.js';
export { WorkerPool, type WorkerPoolOptions } from './workers/pool.js';
export { serveWorker } from './workers/serve.js';
export type { MeasuredWork } from './workers/work-meter.js';
export { type BuildFormat, type BuildOptions, type BuildResult, buildWorld } from './world/build.js';
export { diskFolder } from './world/disk-folder.js';
export { readEdits, writeEdits } from './world/edits-file.js';
export type { ReadFile } from './world/file-access.js';
export { type Folder, memoryFolder } from './world/folder.js';
export type { GenerateOptions, Progress } from './world/generation.js';
export { inWorkers, type WorkerQueries } from './world/in-workers.js';
export type { EditSource } from './world/load-edits.js';
export { type LoadOptions, loadWorld, parseWorld, readParams } from './world/load-world.js';
export type { NearestOptions, SearchArea } from './world/queries.js';
export { type ReadValueOptions, readFeatures, readField } from './world/read-values.js';
export { saveBlockEdits, saveEdits } from './world/save-edits.js';
export type { Focus } from './world/tile-finder.js';
export { TileStream } from './world/tile-stream.js';
export type { GameTile, TileStreamOptions } from './world/tile-stream-options.js';
export type { RapierColliderMaker } from './world/to-rapier.js';
export { toRapier } from './world/to-rapier.js';
export type { World } from './world/world.js';
