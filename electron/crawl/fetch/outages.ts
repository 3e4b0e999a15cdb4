// A laptop sleeps and loses its network. The failures that follow are not the sites', and cost them no retry.
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../../shared/problem.ts';
import type { Network } from '../../capture/network/network.ts';
import type { Peer } from '../../capture/network/upstream.ts';
import type { Pauses } from '../pauses.ts';

/** Limits the free retries, since an address that always meets an outage may be what takes its server down. */
export const MAX_OUTAGE_RETRIES = 3;
const PEERS_KEPT = 4;
const PROBE_TIMEOUT_MS = 4000;
/** If the clock jumps this far between two ticks, the machine has been asleep. */
const SLEEP_MS = 10_000;
/** For this many retry waits, the loss of the only known server is treated as a network outage. */
const LONE_SERVER_WAIT = 240;
const NO_NETWORK = /^(?:ENETUNREACH|ENETDOWN|EADDRNOTAVAIL)$/;

/** Opens a connection and sends nothing. Returns `open` or the error's code. */
async function probe({ address, port }: Peer): Promise<string> {
  const socket = connect(port, address).on('error', () => {});
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) });
    return 'open';
  } catch (error) {
    return codeOf(error) ?? 'silent';
  } finally {
    socket.destroy();
  }
}

export class Outages {
  /** Holds the servers that responded most recently. */
  private readonly peers = new Map<string, Peer>();
  private checking: Promise<void> | undefined;
  private lastTick = Date.now();
  private lastEnd = 0;

  constructor(
    private readonly network: Network,
    private readonly pauses: Pauses,
    private readonly signal: AbortSignal,
  ) {}

  onResponse(peer: Peer): void {
    const key = `${peer.address} ${peer.port}`;
    this.peers.delete(key);
    this.peers.set(key, peer);
    const [oldest = ''] = this.peers.keys();
    if (this.peers.size > PEERS_KEPT) this.peers.delete(oldest);
  }

  /** Call it every second or so. Returns the time since the last call in which the machine was awake. */
  readClock(): number {
    const passed = Date.now() - this.lastTick;
    this.lastTick += passed;
    if (passed < SLEEP_MS) return passed;
    this.lastEnd = this.lastTick;
    return 0;
  }

  /** Waits for any outage to end, and tells whether there has been one since `time`. */
  async since(time: number): Promise<boolean> {
    await this.checking;
    // After a sleep, a request's own timer may fire before the next tick.
    return this.lastEnd > time || Date.now() - this.lastTick >= SLEEP_MS;
  }

  /** Tells whether an outage explains the failure of a request begun at `time`, and waits for it to end. */
  async explainsFailure(time: number): Promise<boolean> {
    if (this.peers.size > 0) this.checking ??= this.checkNetwork().finally(() => (this.checking = undefined));
    return this.since(time);
  }

  private async checkNetwork(): Promise<void> {
    const { retryMs } = this.network;
    let results = await this.probePeers();
    if (results.includes('open')) return;
    this.pauses.begin('network');
    try {
      for (let waitLeft = LONE_SERVER_WAIT; !results.includes('open'); results = await this.probePeers()) {
        const servers = new Set([...this.peers.values()].map(({ address }) => address));
        const isCertain =
          results.some((result) => NO_NETWORK.test(result)) || (servers.size > 1 && !results.includes('ECONNREFUSED'));
        if (!isCertain && (waitLeft -= 4) < 0) return this.peers.clear();
        await sleep(retryMs * 4, undefined, { signal: this.signal });
      }
      this.lastEnd = Date.now();
    } finally {
      this.pauses.end('network');
    }
  }

  private probePeers(): Promise<string[]> {
    return Promise.all([...this.peers.values()].map(probe));
  }
}
