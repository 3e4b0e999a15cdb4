import { session } from 'electron';

const SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS: 'socks4', SOCKS5: 'socks5h' };

/** Asks the system's settings, and their auto-configuration script. The answer looks like "PROXY host:3128;DIRECT". */
export async function systemProxiesFor(url: string): Promise<(string | undefined)[]> {
  const entries = (await session.defaultSession.resolveProxy(url)).split(';').map((entry) => entry.trim().split(/\s+/));
  const usable = entries.filter(([kind = '']) => kind === 'DIRECT' || kind in SCHEMES);
  // An answer with no usable entry is passed on, so that it is reported and never taken for DIRECT.
  return (usable.length > 0 ? usable : entries).map(([kind = '', host]) => {
    return kind === 'DIRECT' ? undefined : `${SCHEMES[kind] ?? kind}://${host}`;
  });
}
