/** Turns a truth table into a short chain of bitwise operations, so that any rule can run on 32 cells at once. */

/** A function of all the inputs: bit i is its value when the inputs, read as a binary number, are i. */
type Truth = bigint;

/** A constant, the name of an input or of an earlier step, or an operation on those. */
export type Logic = boolean | string | readonly ['not', Logic] | readonly ['and' | 'or' | 'xor', Logic, Logic];

export interface Circuit {
  /** Values to work out in order, each with the name by which later ones use it. */
  readonly steps: readonly (readonly [name: string, value: Logic])[];
  readonly result: Logic;
  /** How many operations it has, apart from `not`, which most chips fold into the next. */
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
  const known = new Map<Truth, Logic>(splits.map(({ input, name }) => [input, name]));
  known.set(0n, false).set(always, true);
  const steps: [string, Logic][] = [];

  function signal(truth: Truth): Logic {
    const same = known.get(truth);
    if (same !== undefined) return same;
    const opposite = known.get(truth ^ always);
    if (opposite !== undefined) return ['not', opposite];

    const value = split(truth);
    const name = `gate${steps.length}`;
    steps.push([name, value]);
    known.set(truth, name);
    return name;
  }

  function split(truth: Truth): Logic {
    for (const { name: on, input, distance } of splits) {
      const off: Logic = ['not', on];
      const whenOff = (truth & ~input) | ((truth & ~input) << distance);
      const whenOn = (truth & input) | ((truth & input) >> distance);
      if (whenOff === whenOn) continue;
      if (whenOff === 0n) return ['and', on, signal(whenOn)];
      if (whenOn === 0n) return ['and', off, signal(whenOff)];
      if (whenOff === always) return ['or', off, signal(whenOn)];
      if (whenOn === always) return ['or', on, signal(whenOff)];
      if ((whenOff ^ whenOn) === always) return ['xor', on, signal(whenOff)];
      if (usesDifferences) return ['xor', signal(whenOff), ['and', on, signal(whenOff ^ whenOn)]];
      if ((whenOff & ~whenOn) === 0n) return ['or', signal(whenOff), ['and', on, signal(whenOn)]];
      if ((whenOn & ~whenOff) === 0n) return ['or', signal(whenOn), ['and', off, signal(whenOff)]];
      return ['or', ['and', on, signal(whenOn)], ['and', off, signal(whenOff)]];
    }
    throw new Error('A function of no input is constant, and constants are known from the start.');
  }

  const result = signal(target);
  return { steps, result, gates: steps.reduce((sum, [, value]) => sum + countGates(value), 0) };
}

function countGates(logic: Logic): number {
  if (typeof logic !== 'object') return 0;
  return logic[0] === 'not' ? countGates(logic[1]) : 1 + countGates(logic[1]) + countGates(logic[2]);
}

function permutations(items: readonly string[]): string[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item, index) => permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}
