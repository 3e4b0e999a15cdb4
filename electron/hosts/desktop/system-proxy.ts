import { session } from 'electron';
import { type Network, systemNetwork } from '../../capture/network/network.ts';

const SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS: 'socks4', SOCKS5: 'socks5h' };

/** Also honours the proxy of the system's settings, and its auto-configuration script. */
export const desktopNetwork: Network = {
  ...systemNetwork,
  async proxyFor(url) {
    const named = await systemNetwork.proxyFor(url);
    if (named) return named;
    // The result looks like "PROXY host:3128;DIRECT".
    const [kind = '', host] = (await session.defaultSession.resolveProxy(url)).split(/[ ;]+/);
    return SCHEMES[kind] && `${SCHEMES[kind]}://${host}`;
  },
};
