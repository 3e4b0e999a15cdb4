import type { IncomingMessage, ServerResponse } from 'node:http';
import sirv from 'sirv';
import { BAR_CHANNEL, type BarCommand, type BarState, barCommand } from '../../../shared/api/exact.ts';
import { listenAsOwn, secretHostName } from '../../capture/network/own-ports.ts';
import { installedFile } from '../../installation.ts';
import { collect } from '../../warc/content-coding.ts';
import { createServer } from '../local-server.ts';

const MAX_COMMAND_BYTES = 100_000;
/** Only the shell that docks the bar in an installed browser may frame it. */
const POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors devtools://devtools";

interface Owner {
  state(): BarState;
  obey(command: BarCommand): Promise<void>;
}

/** Serves the bar of one window, with its state and its commands. It answers only to a secret host name. */
export class BarServer {
  private readonly files = sirv(installedFile('dist', 'renderer'), { extensions: [] });
  private readonly listeners = new Set<ServerResponse>();
  private readonly server = createServer((request, response) => this.respond(request, response));
  private host: string | undefined;

  constructor(private readonly owner: Owner) {}

  /** Returns the address of the bar. */
  async listen(): Promise<string> {
    this.host = `${secretHostName()}:${await listenAsOwn(this.server)}`;
    return `http://${this.host}/bar.html`;
  }

  announce(): void {
    if (this.listeners.size === 0) return;
    const event = `data: ${JSON.stringify(this.owner.state())}\n\n`;
    for (const listener of this.listeners) listener.write(event);
  }

  close(): void {
    this.listeners.clear();
    this.server.close().closeAllConnections();
  }

  private async respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.headers.host !== this.host) return void response.writeHead(403).end();
    response.setHeader('Content-Security-Policy', POLICY);
    if (request.url !== BAR_CHANNEL) return this.files(request, response);
    if (request.method === 'POST') {
      const command = barCommand.safeParse(JSON.parse(String(await collect(request, MAX_COMMAND_BYTES)))).data;
      if (command) await this.owner.obey(command);
      return void response.writeHead(command ? 204 : 400).end();
    }
    response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' });
    this.listeners.add(response.once('close', () => this.listeners.delete(response)));
    this.announce();
  }
}
