import { useLoaded } from '../../ui/queries.ts';

/** Returns the preview of `input` and never that of an earlier one, since people confirm what they see. */
export function usePreview<Input extends object, Value>(
  name: string,
  input: Input | undefined,
  load: (input: Input) => Promise<Value>,
): { value?: Value; error?: string } {
  const { value, error, isCurrent } = useLoaded(name, input, async (given) => given && load(given));
  return { value: isCurrent ? value : undefined, error };
}
