import { createContext } from 'react';
import { z } from 'zod';
import { viewerConfig } from '../../shared/api/replay-frame.ts';

// The page's policy allows no code made from text, which zod would otherwise try.
z.config({ jitless: true });

export const ReplayOrigin = createContext('');

export async function loadConfig(): Promise<{ replayOrigin: string; socketUrl: string }> {
  const config = viewerConfig.parse(await (await fetch('/config.json')).json());
  // The frame has the same host name, so that it is no third party and may have its service worker.
  return {
    replayOrigin: `http://${location.hostname}:${config.replayPort}`,
    socketUrl: `ws://127.0.0.1:${config.socketPort}/`,
  };
}
