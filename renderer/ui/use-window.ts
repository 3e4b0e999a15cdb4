import { useCallback, useState } from 'react';

const BLOCK = 100;

/** The stretch of a long list to ask the engine for, in whole blocks so that scrolling seldom changes it. */
export function useWindow() {
  const [offset, setOffset] = useState(0);
  const [end, setEnd] = useState(BLOCK);
  const onVisible = useCallback((first: number, last: number) => {
    setOffset(Math.max(0, Math.floor(first / BLOCK - 0.5)) * BLOCK);
    setEnd(Math.ceil(last / BLOCK + 0.5) * BLOCK);
  }, []);
  return { offset, limit: Math.max(BLOCK, end - offset), onVisible };
}
