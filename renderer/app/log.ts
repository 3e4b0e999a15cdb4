import { Problem, traceOf } from '../../shared/problem.ts';
import { api } from './api.ts';

/** Logs an error unless it is a Problem, which is expected and which the engine has logged. */
export function logFault(error: unknown): void {
  if (!(error instanceof Problem)) api.call('log.add', { text: traceOf(error).slice(0, 10_000) }).catch(() => {});
}
