import areasVertex from '../../shaders/lib/areas.vert';
import type { Texture } from './texture.ts';

/** By name. A draw throws if its shader reads a uniform that it was not given. */
export type Uniforms = Readonly<Record<string, number | readonly number[] | Texture>>;
/** Whole numbers for the preprocessor, by name. */
export type Defines = Readonly<Record<string, number>>;

interface ShaderSource {
  /** Quoted in errors. */
  readonly name: string;
  /** GLSL ES 3.00, without the version and precision lines. */
  readonly fragment: string;
  /** By default, one that covers the areas given to the draw. */
  readonly vertex?: string;
  readonly defines?: Defines;
}

// Integers and their samplers default to 16 bits on phones.
const PRECISIONS = ['float', 'int', 'sampler2D', 'usampler2D', 'usampler2DArray'].map(
  (type) => `precision highp ${type};`,
);

/** The complete text of a program. It belongs to no context, so it outlives any. */
export class Shader {
  readonly name: string;
  readonly vertex: string;
  readonly fragment: string;
  /** Equal for shaders that can share one compiled program. */
  readonly key: string;

  constructor({ name, fragment, vertex = areasVertex, defines = {} }: ShaderSource) {
    const definitions = Object.entries(defines).map(([macro, value]) => `#define ${macro} ${value}`);
    const header = ['#version 300 es', ...PRECISIONS, ...definitions, ''].join('\n');
    this.name = name;
    this.vertex = header + vertex;
    this.fragment = header + fragment;
    this.key = this.vertex + this.fragment;
  }
}
