import { useEffect, useState } from 'react';
import { messageOf } from '../../shared/problem.ts';

/** Calls `load` whenever it is a new function, and keeps the last value until the next arrives. */
export function useAnswer<Value>(ask: () => Promise<Value>): { value?: Value; error?: string } {
  const [answer, setAnswer] = useState<{ value?: Value; error?: string }>({});
  useEffect(() => {
    let isWanted = true;
    ask().then(
      (value) => isWanted && setAnswer({ value }),
      (error: unknown) => isWanted && setAnswer(({ value }) => ({ value, error: messageOf(error) })),
    );
    return () => {
      isWanted = false;
    };
  }, [ask]);
  return answer;
}
