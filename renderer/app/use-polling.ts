import { useEffect, useEffectEvent } from 'react';
import { attempt } from './notices.tsx';

const PAUSE_MS = 300;

/** Calls `poll` again and again while `isOn`, never twice at once. */
export function usePolling(isOn: boolean, poll: () => Promise<void>): void {
  const pollLatest = useEffectEvent(poll);
  useEffect(() => {
    let isWanted = isOn;
    async function repeat() {
      while (isWanted) {
        await pollLatest();
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      }
    }
    attempt(repeat());
    return () => {
      isWanted = false;
    };
  }, [isOn]);
}
