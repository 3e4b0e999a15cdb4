import { QueryClient, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { messageOf } from '../../shared/problem.ts';

const client = new QueryClient({
  defaultOptions: {
    queries: {
      // The engine is on this computer, so it answers without a network.
      networkMode: 'always',
      retry: false,
      refetchOnWindowFocus: false,
      // A result that no view shows is dropped, so that nothing withdrawn or from another archive comes back.
      gcTime: 0,
    },
  },
});

export interface QueryOptions<Value> {
  /** While this is false nothing is loaded, and the last value stays. */
  isWanted?: boolean;
  /** A view that appears takes the value that another view has, and does not load it again. */
  isShared?: boolean;
  /** The value is loaded again and again while this holds. */
  isPolled?: (value: Value) => boolean;
}

export interface Loaded<Input, Value> {
  value: Value | undefined;
  error: string | undefined;
  /** The value belongs to this input, which is an earlier one while the next value loads. */
  input: Input;
  isCurrent: boolean;
}

const POLL_MS = 300;

/** Loads a value for `input`, and keeps the last one until the next arrives. Equal inputs of one `name` share it. */
export function useLoaded<Input, Value>(
  name: string,
  input: Input,
  load: (input: Input) => Promise<Value>,
  { isWanted = true, isShared = false, isPolled }: QueryOptions<Value> = {},
): Loaded<Input, Value> {
  const { data, error } = useQuery(
    {
      queryKey: [name, input],
      queryFn: async () => ({ input, value: await load(input) }),
      enabled: isWanted,
      refetchOnMount: !isShared,
      refetchInterval: ({ state }) => state.data !== undefined && isPolled?.(state.data.value) === true && POLL_MS,
      refetchIntervalInBackground: true,
    },
    client,
  );
  const [last, setLast] = useState(data);
  if (data && data !== last) setLast(data);
  return {
    ...(data ?? last ?? { input, value: undefined }),
    error: error ? messageOf(error) : undefined,
    isCurrent: data !== undefined,
  };
}

/** Loads again what is in view under these names. A name also stands for all below it: `trash` covers `trash.list`. */
export function reload(...names: string[]): void {
  for (const query of client.getQueryCache().getAll()) {
    const { queryKey, state } = query;
    if (!names.some((name) => `${String(queryKey[0])}.`.startsWith(`${name}.`))) continue;
    // A call under way may have been answered before the change. Cancelling it would starve a slow query.
    const underWay = state.fetchStatus === 'fetching' ? query.promise : undefined;
    const repeat = () => client.invalidateQueries({ queryKey, exact: true }, { cancelRefetch: false });
    void Promise.resolve(underWay).then(repeat, repeat);
  }
}

export function forgetAll(): void {
  client.clear();
}
