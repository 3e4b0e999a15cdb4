// Gives replayed pages a WebSocket that plays a stored transcript, and that has no way to the network.
import { type Transcript, transcriptUrl, TURN_TIMEOUT_MS } from '../../../../shared/websocket.ts';

/** Replaces wombat's own stand-in, which delivers nothing. */
export function playSockets(scope: typeof globalThis): void {
  const STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
  const pause = (ms: number) => new Promise((resolve) => scope.setTimeout(resolve, ms));

  class PlayedSocket extends scope.EventTarget {
    url: string;
    protocol = '';
    extensions = '';
    binaryType = 'blob';
    bufferedAmount = 0;
    readyState = STATES.CONNECTING;
    #sent = 0;

    constructor(address: string | URL) {
      super();
      const url = new URL(String(address).replace(/^ws(s?):/i, 'http$1:'), scope.document.baseURI).href;
      this.url = url.replace(/^http/, 'ws');
      this.#play(transcriptUrl(url)).catch(() => this.#open());
    }

    send(): void {
      this.#sent++;
    }

    close(code = 1005): void {
      if (this.readyState === STATES.CLOSED) return;
      this.readyState = STATES.CLOSED;
      void pause(0).then(() => this.#fire(new CloseEvent('close', { code, wasClean: true })));
    }

    #fire(event: Event): void {
      const handler: unknown = Reflect.get(this, `on${event.type}`);
      if (typeof handler === 'function')
        this.addEventListener(event.type, (fired) => handler.call(this, fired), { once: true });
      this.dispatchEvent(event);
    }

    /** A socket without a transcript opens too and stays silent, so that the page does not keep reconnecting. */
    #open(): void {
      if (this.readyState !== STATES.CONNECTING) return;
      this.readyState = STATES.OPEN;
      this.#fire(new Event('open'));
    }

    async #play(address: string): Promise<void> {
      // The replay's own fetch leads to the archive.
      const { protocol, messages, closeCode } = (await (await scope.fetch(address)).json()) as Transcript;
      this.protocol = protocol;
      this.#open();
      let keepsTurns = true;
      for (const { after, text, base64 = '' } of messages) {
        for (let waited = 0; keepsTurns && this.#sent < after; waited += 20) {
          await pause(20);
          keepsTurns = waited < TURN_TIMEOUT_MS;
        }
        await pause(0);
        if (this.readyState !== STATES.OPEN) return;
        const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
        const data = text ?? (this.binaryType === 'blob' ? new Blob([bytes]) : bytes.buffer);
        this.#fire(new MessageEvent('message', { data, origin: new URL(this.url).origin }));
      }
      if (closeCode !== undefined) this.close(closeCode);
    }
  }

  Object.assign(PlayedSocket.prototype, STATES, { onopen: null, onmessage: null, onerror: null, onclose: null });
  Object.assign(scope, { WebSocket: Object.assign(PlayedSocket, STATES) });
}
