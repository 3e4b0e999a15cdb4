import { sequenceTime } from '../../../archive/capture.ts';
import { type Route, replayUrl, sendText } from '../site.ts';
import { httpDate, linkHeader, mementoAt, mementosOf, parseHttpDate } from './mementos.ts';

/** `/timegate/URL` leads to the memento nearest to `Accept-Datetime`, or to the latest. */
export const sendTimeGate: Route = (site, request, response) => {
  response.setHeader('Vary', 'accept-datetime');
  const all = mementosOf(site, request.url?.slice('/timegate/'.length) ?? '');
  const latest = all.toSorted((one, other) => sequenceTime(one) - sequenceTime(other)).at(-1);
  if (!latest) return sendText(response, 404, 'This address is not in the archive.');

  const acceptDatetime = request.headers['accept-datetime'];
  const time = acceptDatetime === undefined ? latest.time : parseHttpDate(String(acceptDatetime));
  const chosen = (time === undefined ? undefined : mementoAt(site, all, time)) ?? latest;
  response.setHeader('Link', linkHeader(site, chosen, all));
  if (time === undefined) return sendText(response, 400, `Write Accept-Datetime like ${httpDate(latest.time)}`);
  response.writeHead(302, { Location: replayUrl(site.base, chosen) }).end();
};
