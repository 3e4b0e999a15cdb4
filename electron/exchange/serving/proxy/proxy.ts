// Gives exact replay to any browser, as an HTTP proxy that answers from the archive alone.
import { fromTimestamp } from '../../../../shared/url/timestamp.ts';
import type { ProxyHandler } from '../../../capture/browser/proxy.ts';
import type { Catalog } from '../../../catalog/catalog.ts';
import { ExactResponder } from '../../../replay/exact/responder.ts';
import { httpDate, parseHttpDate } from '../memento/mementos.ts';
import { sendText, UNAVAILABLE } from '../site.ts';

/** `date` is a timestamp or its beginning. If it is empty, each address gets its latest capture. */
export function proxyHandler(catalog: () => Catalog, date = ''): ProxyHandler {
  return async (request, response) => {
    const { archive, access } = catalog();
    archive.journal.refresh();
    if (access.problem) return sendText(response, 503, UNAVAILABLE);
    const acceptDatetime = request.fields.get('accept-datetime');
    const time = acceptDatetime === undefined ? fromTimestamp(date.replaceAll('-', '')) : parseHttpDate(acceptDatetime);
    if (time === undefined) return sendText(response, 400, `Write Accept-Datetime like ${httpDate(Date.now())}`);
    const allows = access.allowsCapture.bind(access);
    await new ExactResponder(archive, { time, allows, mayDownload: true }).respond(request, response);
  };
}
