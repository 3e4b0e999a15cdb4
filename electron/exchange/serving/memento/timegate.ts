import { sequenceTime } from '../../../archive/capture.ts';
import { type Route, replayUrl, sendText } from '../site.ts';
import { httpDate, linkHeader, mementoAt, mementosOf } from './mementos.ts';

const RFC_1123 = /^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun), (\d\d [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d GMT)$/;

/** `Date.parse` alone would take 31 February for a day in March. */
function parseHttpDate(text: string): number | undefined {
  const date = text.match(RFC_1123)?.[1] ?? '';
  const time = Date.parse(date);
  return date && httpDate(time).endsWith(date) ? time : undefined;
}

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
