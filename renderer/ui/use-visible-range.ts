import { useCallback, useRef, useState } from 'react';

const BLOCK = 100;
/** Without this throttle, dragging a long list's scroll bar would send requests faster than they are served. */
const THROTTLE_MS = 150;

/** Returns the range of a long list to load, in whole blocks so that scrolling seldom changes it. */
export function useVisibleRange() {
  const [offset, setOffset] = useState(0);
  const [end, setEnd] = useState(BLOCK);
  const pace = useRef({ timer: 0, nextAt: 0 });
  const onVisible = useCallback((first: number, last: number) => {
    const move = () => {
      pace.current.nextAt = performance.now() + THROTTLE_MS;
      setOffset(Math.max(0, Math.floor(first / BLOCK - 0.5)) * BLOCK);
      setEnd(Math.ceil(last / BLOCK + 0.5) * BLOCK);
    };
    clearTimeout(pace.current.timer);
    pace.current.timer = window.setTimeout(move, pace.current.nextAt - performance.now());
  }, []);
  return { offset, limit: Math.max(BLOCK, end - offset), onVisible };
}
