import { constants, X509Certificate } from 'node:crypto';
import {
  connect,
  createSecureContext,
  DEFAULT_CIPHERS,
  type DetailedPeerCertificate,
  type SecureContext,
  type SecureContextOptions,
  type TLSSocket,
} from 'node:tls';
import QuickLRU from 'quick-lru';
import { bareHostOf } from '../../../shared/url/address.ts';
import { findIntermediates } from './issuers.ts';
import type { Network } from './network.ts';
import { openTransport, type Route, serverNameOf, whenReady } from './transport.ts';
import { isCurrent, parseCertificates } from './trust.ts';

/** Other intermediate certificates may mend these faults. */
const CHAIN_FAULTS = /^(?:UNABLE_TO_VERIFY_LEAF_SIGNATURE|UNABLE_TO_GET_ISSUER_CERT\w*|CERT_HAS_EXPIRED)$/;
const MAX_PRESENTED = 10;

/** Fetches an issuer's certificate within the reach of the route. Returns undefined if that fails. */
export type IssuerDownload = (url: string, route: Route, signal: AbortSignal) => Promise<Buffer | undefined>;

/** Like Chromium, the context accepts servers that are older than secure renegotiation. */
function createContext(options: SecureContextOptions, securityLevel: number): SecureContext {
  const lenient = { ...options, secureOptions: constants.SSL_OP_LEGACY_SERVER_CONNECT };
  try {
    return createSecureContext({ ...lenient, ciphers: `${DEFAULT_CIPHERS}:@SECLEVEL=${securityLevel}` });
  } catch {
    // Electron has BoringSSL, which knows no security levels.
    return createSecureContext(lenient);
  }
}

function presentedBy(socket: TLSSocket): X509Certificate[] {
  const chain = new Set<DetailedPeerCertificate>();
  let next: DetailedPeerCertificate | undefined = socket.getPeerCertificate(true);
  for (; next?.raw && !chain.has(next) && chain.size < MAX_PRESENTED; next = next.issuerCertificate) chain.add(next);
  return [...chain].map(({ raw }) => new X509Certificate(raw));
}

function certificateError(socket: TLSSocket): Error & { code: string } {
  return Object.assign(new Error('The certificate was refused.'), { code: String(socket.authorizationError) });
}

/** Opens TLS connections. None is handed out unverified, unless its reach opts out of the check. */
export class TlsConnector {
  private authorities: X509Certificate[] | undefined;
  private verifying: SecureContext | undefined;
  private unverifying: SecureContext | undefined;
  /** Holds a context with the intermediate certificates of each server that does not send them. */
  private readonly completed = new QuickLRU<string, SecureContext>({ maxSize: 20 });
  private readonly sessions = new QuickLRU<string, Buffer>({ maxSize: 100 });

  constructor(
    private readonly network: Network,
    private readonly download: IssuerDownload,
  ) {}

  /** `protocols` are offered by ALPN. */
  async connect(route: Route, protocols: string[], signal: AbortSignal): Promise<TLSSocket> {
    const key = [route.url.origin, route.reach.intranet, route.reach.verifyCertificate].join(' ');
    let socket = await this.handshake(route, key, protocols, signal);
    if (socket.authorized || !route.reach.verifyCertificate) return socket;

    const error = certificateError(socket);
    const presented = CHAIN_FAULTS.test(error.code) ? presentedBy(socket) : [];
    socket.destroy();
    const intermediates = await findIntermediates(presented, this.trusted(), (url) =>
      this.download(url, route, signal),
    );
    if (intermediates.length === 0) throw error;
    this.completed.set(key, this.contextWith(intermediates));
    socket = await this.handshake(route, key, protocols, signal);
    if (socket.authorized) return socket;
    socket.destroy();
    throw certificateError(socket);
  }

  private async handshake(route: Route, key: string, protocols: string[], signal: AbortSignal): Promise<TLSSocket> {
    const { url, reach } = route;
    const secureContext = this.completed.get(key) ?? this.contextFor(route);
    const session = this.sessions.get(key);
    this.sessions.delete(key);
    const transport = await openTransport(route, signal);
    const socket = connect({
      socket: transport,
      host: bareHostOf(url),
      servername: serverNameOf(url),
      ALPNProtocols: protocols,
      secureContext,
      session,
      // The caller reads the verdict before anything is sent, since it needs a refused certificate to mend its chain.
      rejectUnauthorized: false,
    });
    // A resumed session skips the check of the host name, so only one that has passed is kept.
    socket.on('session', (ticket: Buffer) => {
      if (socket.authorized || !reach.verifyCertificate) this.sessions.set(key, ticket);
    });
    socket.once('close', () => transport.destroy());
    return whenReady(socket, 'secureConnect', signal);
  }

  private contextFor({ reach }: Route): SecureContext {
    if (reach.verifyCertificate) return (this.verifying ??= this.contextWith([]));
    return (this.unverifying ??= createContext({ ca: [], minVersion: 'TLSv1' }, 0));
  }

  private contextWith(intermediates: X509Certificate[]): SecureContext {
    const ca = [...this.trusted(), ...intermediates].map((certificate) => certificate.toString());
    return createContext({ ca, minVersion: 'TLSv1.2' }, 1);
  }

  /** OpenSSL would follow an expired certificate in the store, although a valid one leads to an authority too. */
  private trusted(): X509Certificate[] {
    return (this.authorities ??= parseCertificates(this.network.certificates()).filter(isCurrent));
  }
}
