import { element } from '../../formats/xml.ts';
import { layout } from '../../publish/pages/layout.ts';
import { keeperOf } from '../../publish/pages/viewer.ts';
import { type Route, sendPage, sendText } from '../site.ts';

/** `/proxy` tells a visitor how to use the proxy, and `/proxy/certificate.crt` is the authority to trust. */
export const sendProxySetUp: Route = (site, request, response) => {
  const { archive, base, proxy } = site;
  if (!proxy) return sendText(response, 404, 'This archive is not served as a proxy.');
  if (request.url === '/proxy/certificate.crt') {
    const headers = { 'Content-Type': 'application/x-pem-file', 'Content-Disposition': 'attachment' };
    return void response.writeHead(200, headers).end(proxy.certificate);
  }
  const { hostname } = new URL(base);
  const command = [
    'chromium --user-data-dir=archive-reading',
    `--proxy-server=${hostname}:${proxy.port} --proxy-bypass-list="<-loopback>"`,
    '--webrtc-ip-handling-policy=disable_non_proxied_udp',
    `--ignore-certificate-errors-spki-list=${proxy.spki}`,
  ];
  const title = `Exact replay of ${archive.name}`;
  const body = [
    element('h1', {}, title),
    element('p', {}, 'Through this proxy a browser shows each page at its true address, from the archive alone.'),
    element(
      'p',
      {},
      'Use a browser profile that you keep for this. Archived pages set cookies, and a browser that trusts the ',
      'certificate below lets the keeper of this archive pose as any site.',
    ),
    element('h2', {}, 'Chrome, Edge or Chromium'),
    element('p', {}, 'Start it with these options, which also give it such a profile:'),
    element('p', {}, element('code', {}, command.join(' '))),
    element('h2', {}, 'Firefox and other programs'),
    element('p', {}, `Set the proxy for HTTP and HTTPS to ${hostname}, port ${proxy.port}.`),
    element(
      'p',
      {},
      'For HTTPS, import ',
      element('a', { href: `${base}/proxy/certificate.crt` }, 'this certificate'),
      ' as an authority for web sites.',
    ),
  ];
  sendPage(response, layout(keeperOf(site.publication()), '', { title, body }));
};
