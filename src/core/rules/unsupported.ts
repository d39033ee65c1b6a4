import { InputError } from '../errors.ts';

/** A rule or surface that exists, but that Torus Life does not run. Its file opens if given another rule. */
export class UnsupportedRuleError extends InputError {
  override name = 'UnsupportedRuleError';
  /** The nearest rule that does run, for whoever wants the cells anyway. */
  readonly suggestion: string;

  constructor(message: string, suggestion = 'B3/S23') {
    super(message);
    this.suggestion = suggestion;
  }
}
