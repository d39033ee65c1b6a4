/** The base of every error that is meant to be shown to a user. Its message names the cause. */
export class TorusLifeError extends Error {
  override name = 'TorusLifeError';
}

/** A bad file, rule, number or option. */
export class InputError extends TorusLifeError {
  override name = 'InputError';
}

/** A rule or surface that exists, but that Torus Life does not run. Its file opens if given another rule. */
export class UnsupportedRuleError extends InputError {
  override name = 'UnsupportedRuleError';
  /** The file's own rule, if that does run, and only its surface or its markings do not. */
  readonly suggestion: string | undefined;

  constructor(message: string, suggestion?: string) {
    super(message);
    this.suggestion = suggestion;
  }
}

/** There is no usable browser or GPU, or the board does not fit it. */
export class DeviceError extends TorusLifeError {
  override name = 'DeviceError';
}

/** The browser took the GPU away, and with it every board that was on it. */
export class ContextLostError extends DeviceError {
  override name = 'ContextLostError';

  constructor() {
    super('The browser lost its connection to the GPU, perhaps for lack of memory.');
  }
}

/** Whether the device refused, as for lack of room, but still works. A caller that can do without may then go on. */
export function isDeviceRefusal(error: unknown): boolean {
  return error instanceof DeviceError && !(error instanceof ContextLostError);
}
