import type { EngineFactory } from '../core/engine.ts';
import type { Size } from '../core/geometry.ts';
import type { Renderer } from '../view/renderer.ts';

export interface Device {
  readonly kind: 'cpu' | 'gpu';
  readonly createEngine: EngineFactory;
  readonly renderer: Renderer;
}

export interface DeviceRequest {
  readonly canvas: HTMLCanvasElement;
  readonly size: Size;
  readonly showsTorus: boolean;
  /** Hears of frames that fail, and of a GPU that has gone. */
  readonly onError: (error: unknown) => void;
  /** Aborting it frees the device. */
  readonly signal: AbortSignal;
}
