/** Turns a truth table into a short chain of bitwise operations, so that any rule can run on 32 cells at once. */

/** A function of all the inputs: bit i is its value when the inputs, read as a binary number, are i. */
type Truth = bigint;

interface Circuit {
  /** GLSL statements, ending in a return. */
  readonly body: string;
  readonly gates: number;
}

/** Builds a circuit in several ways, and keeps the smallest. `inputs` name the bits of the table's index, lowest first. */
export function synthesize(table: ArrayLike<number>, inputs: readonly string[]): Circuit {
  const target = truthOf(table.length, (index) => table[index] === 1);
  const rotations = inputs.map((_, first) => [...inputs.slice(first), ...inputs.slice(0, first)]);
  const orders = inputs.length <= 5 ? permutations(inputs) : rotations.flatMap((order) => [order, order.toReversed()]);
  const circuits = orders.flatMap((order) =>
    [false, true].map((usesDifferences) => new Builder(inputs, order, usesDifferences).build(target)),
  );
  return circuits.reduce((best, circuit) => (circuit.gates < best.gates ? circuit : best));
}

/**
 * Splits a function into what it is when one input is off and when it is on, and builds those two in the same way.
 * It reuses every part that it has built before. `usesDifferences` joins the two with XOR instead of AND and OR.
 */
class Builder {
  readonly #always: Truth;
  readonly #splits: readonly { name: string; truth: Truth; distance: bigint }[];
  readonly #usesDifferences: boolean;
  readonly #names = new Map<Truth, string>();
  readonly #statements: string[] = [];
  #gates = 0;

  constructor(inputs: readonly string[], order: readonly string[], usesDifferences: boolean) {
    const rows = 2 ** inputs.length;
    this.#always = (1n << BigInt(rows)) - 1n;
    this.#usesDifferences = usesDifferences;
    this.#splits = order.map((name) => {
      const distance = BigInt(2 ** inputs.indexOf(name));
      // An input's own truth table is `distance` zeros, then as many ones, and so on.
      return { name, distance, truth: (this.#always / ((1n << distance) + 1n)) << distance };
    });
    this.#names.set(0n, '0u').set(this.#always, '0xffffffffu');
    for (const { name, truth } of this.#splits) this.#names.set(truth, name);
  }

  build(target: Truth): Circuit {
    const result = this.#signal(target);
    return { body: [...this.#statements, `return ${result};`].join('\n'), gates: this.#gates };
  }

  #signal(truth: Truth): string {
    const known = this.#names.get(truth);
    if (known) return known;
    const opposite = this.#names.get(truth ^ this.#always);
    if (opposite) return `~${opposite}`;

    const expression = this.#split(truth);
    const name = `gate${this.#statements.length}`;
    this.#statements.push(`uint ${name} = ${expression};`);
    this.#gates += expression.match(/[&|^]/g)?.length ?? 0;
    this.#names.set(truth, name);
    return name;
  }

  #split(truth: Truth): string {
    for (const { name, truth: input, distance } of this.#splits) {
      const whenOff = (truth & ~input) | ((truth & ~input) << distance);
      const whenOn = (truth & input) | ((truth & input) >> distance);
      if (whenOff === whenOn) continue;
      if (whenOff === 0n) return `${name} & ${this.#signal(whenOn)}`;
      if (whenOn === 0n) return `~${name} & ${this.#signal(whenOff)}`;
      if (whenOff === this.#always) return `~${name} | ${this.#signal(whenOn)}`;
      if (whenOn === this.#always) return `${name} | ${this.#signal(whenOff)}`;
      if ((whenOff ^ whenOn) === this.#always) return `${name} ^ ${this.#signal(whenOff)}`;
      if (this.#usesDifferences) return `${this.#signal(whenOff)} ^ (${name} & ${this.#signal(whenOff ^ whenOn)})`;
      if ((whenOff & ~whenOn) === 0n) return `${this.#signal(whenOff)} | (${name} & ${this.#signal(whenOn)})`;
      if ((whenOn & ~whenOff) === 0n) return `${this.#signal(whenOn)} | (~${name} & ${this.#signal(whenOff)})`;
      return `(${name} & ${this.#signal(whenOn)}) | (~${name} & ${this.#signal(whenOff)})`;
    }
    throw new Error('A function of no input is constant, and constants are known from the start.');
  }
}

function truthOf(rows: number, isTrue: (index: number) => boolean): Truth {
  let truth = 0n;
  for (let index = 0; index < rows; index++) if (isTrue(index)) truth |= 1n << BigInt(index);
  return truth;
}

function permutations(items: readonly string[]): string[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item, index) => permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}
