import { fromTimestamp, toTimestamp } from '../../../../shared/url/timestamp.ts';
import { missingNotice } from '../../../replay/notices.ts';
import { sendNotice, sendUnlessLost } from '../../../replay/raw.ts';
import { strictUri, uriSpellingsOf } from '../../formats/uri.ts';
import { type Route, replayUrl } from '../site.ts';
import { httpDate, linkHeader, mementoAt, mementosOf } from './mementos.ts';
import { sendStoredBytes } from './stored-bytes.ts';

const PATH = /^\/replay\/(?:(\d{0,17})(id_)?\/)?(.*)$/s;

/** Serves `/replay/TIMESTAMP/URL` with the replay pane if it can run, and otherwise or with `id_` the stored bytes. */
export const sendMemento: Route = async (site, request, response) => {
  const [, timestamp = '', plain = '', address = ''] = request.url?.match(PATH) ?? [];
  const wantsPane = !plain && !address.startsWith('urn:') && request.headers.accept?.startsWith('text/html');
  const sendViewer = wantsPane ? site.sendViewer : undefined;
  const all = mementosOf(site, address);
  const memento = mementoAt(site, all, fromTimestamp(timestamp));
  response.setHeader('Vary', 'accept');
  // A sandboxed page has no origin, so its own pictures are another origin's.
  if (!site.sendViewer) response.removeHeader('Cross-Origin-Resource-Policy');
  if (!memento) return sendViewer ? sendViewer() : sendNotice(response, 404, missingNotice(address));

  // The pane reads the address from its own location, so that has to be spelled as it was captured.
  const isRespelled = uriSpellingsOf(address).indexOf(memento.url) > 0;
  const isExact = timestamp === toTimestamp(memento.time);
  response.setHeader('Link', linkHeader(site, memento, all));
  if (sendViewer ? isRespelled : !isExact) {
    const url = sendViewer ? memento.url : strictUri(memento.url);
    return void response
      .writeHead(302, { Location: `${site.base}/replay/${toTimestamp(memento.time)}${plain}/${url}` })
      .end();
  }

  response.setHeader('Memento-Datetime', httpDate(memento.time));
  response.setHeader('Content-Location', replayUrl(site.base, memento));
  if (sendViewer) return sendViewer();
  const send = () => sendStoredBytes(site, memento, request, response);
  await sendUnlessLost(site.archive, memento, { response, retryAt: `${site.base}${request.url}` }, send);
};
