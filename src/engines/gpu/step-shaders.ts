import threeInputSource from '../../../shaders/sim/conway-three-input.glsl';
import stepSource from '../../../shaders/sim/step.frag';
import { CONWAY, isSameRule, type Rule } from '../../core/rule.ts';
import { unlessAborted } from '../../core/task.ts';
import type { Shader } from '../../gl/shader.ts';
import type { ConwayCircuit } from './circuit-choice.ts';
import { ruleSource } from './rule-source.ts';
import type { Tiles } from './tiles.ts';

/** The step shaders of one rule, in the form that suits the device. Each is compiled when it is first needed. */
export class StepShaders {
  /** How many logic operations the rule takes for 32 cells. */
  readonly gates: number;

  readonly #tiles: Tiles;
  readonly #name: string;
  readonly #isConway: boolean;
  readonly #ruleGlsl: Record<ConwayCircuit, string>;
  /** By circuit and stride. */
  readonly #compiled = new Map<string, Shader>();

  constructor(tiles: Tiles, rule: Rule) {
    const { glsl, gates } = ruleSource(rule);
    this.gates = gates;
    this.#tiles = tiles;
    this.#name = `step ${rule.name}`;
    this.#isConway = isSameRule(rule, CONWAY);
    this.#ruleGlsl = { 'two-input': glsl, 'three-input': this.#isConway ? threeInputSource : glsl };
  }

  /** The shader for a pass that is about to be drawn over so many blocks. */
  async forPass(stride: number, blocks: number, signal: AbortSignal | undefined): Promise<Shader> {
    const { context, layout, variant } = this.#tiles;
    const { choice } = variant;
    if (this.#isConway && stride === layout.longestStride && choice.notePass(blocks)) {
      const shaders = {
        'two-input': this.#make('two-input', stride),
        'three-input': this.#make('three-input', stride),
      };
      await choice.choose(shaders, layout.layers, signal);
    }
    const key = `${choice.circuit} ${stride}`;
    const known = this.#compiled.get(key);
    if (known) return known;
    const shader = this.#make(choice.circuit, stride);
    // Some drivers take seconds over this, which a pause or an edit must not wait for.
    await unlessAborted(context.prepare(shader), signal);
    this.#compiled.set(key, shader);
    return shader;
  }

  #make(circuit: ConwayCircuit, stride: number): Shader {
    const defines = { GENERATIONS: stride, SHARES_EDGES: Number(this.#tiles.variant.sharesEdges) };
    return this.#tiles.shader(this.#name, `${stepSource}\n${this.#ruleGlsl[circuit]}`, defines);
  }
}
