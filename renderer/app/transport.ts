import { z } from 'zod';
import type { Transport } from '../../shared/api/contract.ts';
import { loadConfig } from './config.ts';

const GONE = 'Stillweb is not running, or this address is from an earlier start. Start Stillweb again.';

const message = z.union([
  z.object({ token: z.string() }),
  z.object({ id: z.int(), reply: z.unknown() }),
  z.object({ event: z.string(), payload: z.unknown() }),
]);

function socketTransport(): Transport {
  // The secret comes in the address once, and is kept out of the history.
  const secret = location.hash.slice(1) || sessionStorage.getItem('token') || 'none';
  history.replaceState(null, '', '/');
  const listeners: ((event: string, payload: unknown) => void)[] = [];
  const waiting = new Map<number, (reply: unknown) => void>();
  let lastId = 0;

  function onMessage({ data }: MessageEvent<string>): void {
    const received = message.parse(JSON.parse(data));
    if ('token' in received) sessionStorage.setItem('token', received.token);
    else if ('id' in received) waiting.get(received.id)?.(received.reply);
    else for (const listener of listeners) listener(received.event, received.payload);
  }

  function onClose(): undefined {
    for (const resolve of waiting.values()) resolve({ ok: false, message: GONE });
    for (const listener of listeners) listener('notice', { message: GONE });
  }

  async function connect(): Promise<WebSocket> {
    const socket = new WebSocket((await loadConfig()).socketUrl, secret.replace(/\W/g, ''));
    socket.addEventListener('message', onMessage);
    socket.addEventListener('close', onClose);
    await new Promise((resolve) => {
      for (const event of ['open', 'close']) socket.addEventListener(event, resolve);
    });
    return socket;
  }

  const connecting = connect().catch(onClose);
  return {
    async call(method, input) {
      const socket = await connecting;
      if (socket?.readyState !== WebSocket.OPEN) return { ok: false, message: GONE };
      const id = ++lastId;
      socket.send(JSON.stringify({ id, method, input }));
      return new Promise((resolve) => waiting.set(id, resolve)).finally(() => waiting.delete(id));
    },
    listen: (listener) => void listeners.push(listener),
  };
}

/** Electron's preload script provides the transport. In an installed browser it is a loopback socket. */
export const transport: Transport = (globalThis as { stillweb?: Transport }).stillweb ?? socketTransport();
