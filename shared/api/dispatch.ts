import { explain } from '../problem.ts';
import { type Envelope, type Handlers, type MethodName, methods } from './contract.ts';

function isMethod(name: unknown): name is MethodName {
  return typeof name === 'string' && Object.hasOwn(methods, name);
}

/** Runs a method for the renderer. It validates the input first, and never throws. */
export async function dispatch(
  handlers: Handlers,
  name: unknown,
  input: unknown,
  onFailure?: (error: unknown) => void,
): Promise<Envelope> {
  if (!isMethod(name)) return { ok: false, message: 'There is no such method.' };
  const parsed = methods[name].input.safeParse(input);
  if (!parsed.success) {
    const faults = parsed.error.issues.map((issue) => `${issue.path.join('.') || 'input'}: ${issue.message}`);
    return { ok: false, message: `Stillweb cannot use that (${faults.join('; ')}).` };
  }
  try {
    const handler = handlers[name] as (input: unknown) => unknown;
    return { ok: true, value: await handler(parsed.data) };
  } catch (error) {
    onFailure?.(error);
    return { ok: false, message: explain(error) };
  }
}
