// Tracks the page's WebSockets, which the browser does not announce as requests.
import { follow, requests } from './requests.ts';
import { wrap } from './wrap.ts';

export function watchSockets(): void {
  // A message may change something, and so is held back whenever a POST would be.
  wrap(WebSocket.prototype, 'send', (proceed, args) => {
    return requests.mayPost && !requests.isFrozen ? proceed(...args) : undefined;
  });
  const seen = new Set<string>();
  globalThis.WebSocket = new Proxy(WebSocket, {
    construct(target, args, newTarget) {
      const socket = Reflect.construct(target, args, newTarget) as WebSocket;
      // A page that keeps reconnecting is waited for only once.
      const [path = ''] = socket.url.split('?');
      if (seen.has(path)) return socket;
      seen.add(path);
      follow(
        new Promise((resolve) => {
          for (const event of ['open', 'close']) socket.addEventListener(event, resolve);
        }),
      );
      return socket;
    },
  });
}
