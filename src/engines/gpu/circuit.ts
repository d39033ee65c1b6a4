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
  let target: Truth = 0n;
  for (let index = 0; index < table.length; index++) if (table[index] === 1) target |= 1n << BigInt(index);
  const rotations = inputs.map((_, first) => [...inputs.slice(first), ...inputs.slice(0, first)]);
  const orders = inputs.length <= 5 ? permutations(inputs) : rotations.flatMap((order) => [order, order.toReversed()]);
  const circuits = orders.flatMap((order) =>
    [false, true].map((usesDifferences) => build(target, inputs, order, usesDifferences)),
  );
  return circuits.reduce((best, circuit) => (circuit.gates < best.gates ? circuit : best));
}

/**
 * Splits a function into what it is when one input is off and when it is on, and builds those two in the same way.
 * It reuses every part that it has built before. `usesDifferences` joins the two with XOR instead of AND and OR.
 */
function build(target: Truth, inputs: readonly string[], order: readonly string[], usesDifferences: boolean): Circuit {
  const always = (1n << BigInt(2 ** inputs.length)) - 1n;
  const splits = order.map((name) => {
    const distance = BigInt(2 ** inputs.indexOf(name));
    // An input's own truth table is `distance` zeros, then as many ones, and so on.
    return { name, distance, input: (always / ((1n << distance) + 1n)) << distance };
  });
  const names = new Map(splits.map(({ input, name }) => [input, name]));
  names.set(0n, '0u').set(always, '0xffffffffu');
  const statements: string[] = [];
  let gates = 0;

  function signal(truth: Truth): string {
    const known = names.get(truth);
    if (known) return known;
    const opposite = names.get(truth ^ always);
    if (opposite) return `~${opposite}`;

    const expression = split(truth);
    const name = `gate${statements.length}`;
    statements.push(`uint ${name} = ${expression};`);
    gates += expression.match(/[&|^]/g)?.length ?? 0;
    names.set(truth, name);
    return name;
  }

  function split(truth: Truth): string {
    for (const { name, input, distance } of splits) {
      const whenOff = (truth & ~input) | ((truth & ~input) << distance);
      const whenOn = (truth & input) | ((truth & input) >> distance);
      if (whenOff === whenOn) continue;
      if (whenOff === 0n) return `${name} & ${signal(whenOn)}`;
      if (whenOn === 0n) return `~${name} & ${signal(whenOff)}`;
      if (whenOff === always) return `~${name} | ${signal(whenOn)}`;
      if (whenOn === always) return `${name} | ${signal(whenOff)}`;
      if ((whenOff ^ whenOn) === always) return `${name} ^ ${signal(whenOff)}`;
      if (usesDifferences) return `${signal(whenOff)} ^ (${name} & ${signal(whenOff ^ whenOn)})`;
      if ((whenOff & ~whenOn) === 0n) return `${signal(whenOff)} | (${name} & ${signal(whenOn)})`;
      if ((whenOn & ~whenOff) === 0n) return `${signal(whenOn)} | (~${name} & ${signal(whenOff)})`;
      return `(${name} & ${signal(whenOn)}) | (~${name} & ${signal(whenOff)})`;
    }
    throw new Error('A function of no input is constant, and constants are known from the start.');
  }

  const result = signal(target);
  return { body: [...statements, `return ${result};`].join('\n'), gates };
}

function permutations(items: readonly string[]): string[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item, index) => permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}
