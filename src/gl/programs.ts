import { createProgramInfo, createProgramInfoAsync, type ProgramInfo, setUniforms } from 'twgl.js';
import { ContextLostError, DeviceError } from '../core/errors.ts';
import type { GlObjects, Release } from './objects.ts';
import type { Shader, Uniforms } from './shader.ts';
import { Texture } from './texture.ts';

/** Each rule has programs of its own, so the least recently used must go at some point. */
const MOST_PROGRAMS = 40;

/** Tells the user that the page is about to stand still, and runs `freeze` once they can see that. */
export type FreezeWarning = <Result>(freeze: () => Promise<Result>) => Promise<Result>;

interface Compiled {
  readonly info: ProgramInfo;
  readonly release: Release;
}

/** Compiles shaders on first use and keeps them. */
export class Programs {
  readonly #gl: WebGL2RenderingContext;
  readonly #objects: GlObjects;
  /** Set only where compiling blocks the page, as it always does in Firefox. */
  readonly #warnOfFreeze: FreezeWarning | undefined;
  /** In order of use, the latest last. */
  readonly #compiled = new Map<string, Compiled>();
  readonly #preparing = new Map<string, Promise<void>>();

  constructor(gl: WebGL2RenderingContext, objects: GlObjects, warnOfFreeze?: FreezeWarning) {
    this.#gl = gl;
    this.#objects = objects;
    this.#warnOfFreeze = gl.getExtension('KHR_parallel_shader_compile') ? undefined : warnOfFreeze;
    // A lost context gives null here. twgl would trip over that in a callback, and never finish a compile under way.
    const getAttachedShaders = gl.getAttachedShaders.bind(gl);
    gl.getAttachedShaders = (program): WebGLShader[] => getAttachedShaders(program) ?? [];
  }

  /** Compiles without blocking the page, where the driver can. A failure is left for `use` to report. */
  async prepare(shader: Shader): Promise<void> {
    if (this.#compiled.has(shader.key)) return;
    if (!this.#preparing.has(shader.key)) this.#preparing.set(shader.key, this.#compileAside(shader));
    await this.#preparing.get(shader.key);
  }

  use(shader: Shader, uniforms: Uniforms): void {
    const compiled = this.#compiled.get(shader.key) ?? this.#compile(shader);
    this.#compiled.delete(shader.key);
    this.#compiled.set(shader.key, compiled);

    // A misspelt uniform shows as a missing one. Spare ones are fine: compilers drop what a variant does not read.
    const values: Record<string, unknown> = {};
    for (const name of Object.keys(compiled.info.uniformSetters)) {
      const value = uniforms[name];
      if (value === undefined) throw new Error(`The shader "${shader.name}" was given no uniform "${name}".`);
      values[name] = value instanceof Texture ? value.handle : value;
    }
    this.#gl.useProgram(compiled.info.program);
    setUniforms(compiled.info, values);
  }

  async #compileAside(shader: Shader): Promise<void> {
    const sources = [shader.vertex, shader.fragment];
    const compile = (): Promise<ProgramInfo> => createProgramInfoAsync(this.#gl, sources, { errorCallback: () => {} });
    const info = await (this.#warnOfFreeze?.(compile) ?? compile()).catch(() => null);
    this.#preparing.delete(shader.key);
    if (info) this.#keep(shader, info);
  }

  #compile(shader: Shader): Compiled {
    let log = '';
    const errorCallback = (message: string): void => {
      log += message;
    };
    const info = createProgramInfo(this.#gl, [shader.vertex, shader.fragment], { errorCallback });
    if (this.#gl.isContextLost()) throw new ContextLostError();
    if (!info) throw new DeviceError(`The GPU driver rejected the shader "${shader.name}": ${errorLines(log)}`);
    return this.#keep(shader, info);
  }

  #keep(shader: Shader, info: ProgramInfo): Compiled {
    const gl = this.#gl;
    // Deleting the two stages only marks them. The driver frees them along with their program.
    for (const stage of gl.getAttachedShaders(info.program) ?? []) gl.deleteShader(stage);
    const compiled = { info, release: this.#objects.adopt('programs', () => gl.deleteProgram(info.program)) };
    this.#compiled.get(shader.key)?.release();
    this.#compiled.set(shader.key, compiled);
    for (const [key, oldest] of this.#compiled) {
      if (this.#compiled.size <= MOST_PROGRAMS) break;
      oldest.release();
      this.#compiled.delete(key);
    }
    return compiled;
  }
}

/** twgl's log lists the whole source around the errors. */
function errorLines(log: string): string {
  return (log.match(/^.*error.*$/gim) ?? [log]).join('\n');
}
