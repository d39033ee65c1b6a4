import { onTestFinished } from 'vitest';
import { answerCalls, Connection } from '../../../src/engines/remote/connection.ts';
import { threadPort } from '../../../src/engines/remote/port.ts';

/** The two ends of a MessageChannel that closes with the test. */
export function portPair() {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  return [threadPort(port1), threadPort(port2)];
}

export function connectTo(service, onClose?) {
  const [near, far] = portPair();
  answerCalls(far, service);
  return new Connection(near, onClose);
}
