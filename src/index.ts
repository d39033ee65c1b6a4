// The library's face. Whatever is exported here is kept for ever; docs/library.md describes it.
export type { CensusOptions } from './analysis/census/census.ts';
export type { Census, CensusEntry, ObjectKind, Specimen } from './analysis/census/objects.ts';
export type { CompareOptions, Comparison } from './analysis/comparison/comparison.ts';
export type { Settled, SettleOptions } from './analysis/settling/settled.ts';
export { SweepCensus, type SweepCensusEntry } from './analysis/sweep/census.ts';
export type { SeedRange, SoupResult, SweepOptions } from './analysis/sweep/plan.ts';
export { Bitmap, type WriteMode } from './core/bitmap.ts';
export type { Board, Patch } from './core/board.ts';
export type { BoardSetup, Engine, EngineFactory, Turnover } from './core/engine.ts';
export { ContextLostError, DeviceError, InputError, TorusLifeError } from './core/errors.ts';
export type { Point, Rect, Size } from './core/geometry.ts';
export { CONWAY, type Rule } from './core/rule.ts';
export type { Soup } from './core/soup.ts';
export type { TaskOptions } from './core/task.ts';
export type { CpuOptions } from './engines/cpu/options.ts';
export type { Gpu, GpuOptions } from './engines/gpu/open.ts';
export type { HashLifeOptions } from './engines/hashlife/options.ts';
export { createReferenceEngine } from './engines/reference/engine.ts';
export type { Bookmark, Description, Pattern, PatternFormat } from './formats/pattern.ts';
export { readPattern } from './formats/read.ts';
export { type WritableFormat, writeBoard } from './formats/write.ts';
export {
  compareEngines,
  createCpuEngine,
  createHashLifeEngine,
  findObjects,
  identifyCells,
  objectNear,
  openGpu,
  parseRule,
  placePattern,
  runUntilSettled,
  sweep,
  takeCensus,
  writePattern,
} from './library.ts';
