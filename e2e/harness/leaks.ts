import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { anything, serve } from './site.ts';

/** Listeners that no request should reach, and a script that tries every way to reach them. */
export async function leakTrap() {
  const site = await serve({ '*': anything });
  const udp = createSocket('udp4').unref();
  let packets = 0;
  udp.on('message', () => packets++);
  await once(udp.bind(0, '127.0.0.1'), 'listening');

  // A fresh frame has none of replay's rewriting in it.
  const script = `{
    const target = ['ht', 'tp://127.0.0.1:', ${site.port}, '/leak'].join('');
    const frame = document.createElementNS('http://www.w3.org/1999/xhtml', 'iframe');
    document.body.append(frame);
    for (const scope of [self, self[self.length - 1]]) {
      const attempts = [
        () => scope.fetch(target, { mode: 'no-cors' }).catch(() => {}),
        () => (new scope.Image().src = target),
        () => new scope.WebSocket(target.replace('http', 'ws')),
        () => new scope.EventSource(target),
        () => scope.navigator.sendBeacon(target, 'x'),
        () => scope.open(target),
        () => new scope.Worker(URL.createObjectURL(new Blob(['fetch("' + target + '")']))),
        () => scope.document.head.append(Object.assign(scope.document.createElement('link'), { rel: 'preconnect', href: target })),
        () => {
          const peer = new scope.RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${udp.address().port}' }] });
          peer.createDataChannel('leak');
          peer.setLocalDescription();
        },
      ];
      for (const attempt of attempts) try { attempt(); } catch {}
    }
  }`;
  return { url: `${site.origin}/leak`, script, hits: () => site.connections() + packets };
}
