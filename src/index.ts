// The library's face. Whatever is exported here is kept for ever; docs/library.md describes it.
export type { CompareOptions, Comparison } from './analysis/comparison/comparison.ts';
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
export { createReferenceEngine } from './engines/reference/engine.ts';
export type { Description, Pattern, PatternFormat } from './formats/pattern.ts';
export { readPattern } from './formats/read.ts';
export { type WritableFormat, writeBoard } from './formats/write.ts';
export { compareEngines, createCpuEngine, openGpu, parseRule, placePattern, writePattern } from './library.ts';
