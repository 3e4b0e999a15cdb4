import { useEffect, useState } from 'react';
import { messageOf } from '../../shared/problem.ts';

/** Calls `load` whenever it is a new function, and keeps the last value until the next arrives. */
export function useQuery<Value>(load: () => Promise<Value>): { value?: Value; error?: string } {
  const [result, setResult] = useState<{ value?: Value; error?: string }>({});
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setResult({ value }),
      (error: unknown) => isWanted && setResult(({ value }) => ({ value, error: messageOf(error) })),
    );
    return () => {
      isWanted = false;
    };
  }, [load]);
  return result;
}
