import { useCallback } from 'react';
import { messageOf } from '../../../shared/problem.ts';
import { useQuery } from '../../ui/use-query.ts';

/** Returns the preview of `input` and never that of an earlier one, since people confirm what they see. */
export function usePreview<Input, Value>(
  input: Input | undefined,
  load: (input: Input) => Promise<Value>,
): { value?: Value; error?: string } {
  const key = JSON.stringify(input);
  const { value: latest } = useQuery(
    useCallback(async (): Promise<{ key?: string; value?: Value; error?: string }> => {
      if (key === undefined) return {};
      return load(JSON.parse(key)).then(
        (value) => ({ key, value }),
        (error: unknown) => ({ key, error: messageOf(error) }),
      );
    }, [key, load]),
  );
  return latest?.key === key ? (latest ?? {}) : {};
}
