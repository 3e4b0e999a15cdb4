// Serves OpenSearch 1.1: the description document, and results as an Atom feed.
import type { ServerResponse } from 'node:http';
import { z } from 'zod';
import { Problem } from '../../../../shared/problem.ts';
import { element, type Markup, XML_DECLARATION } from '../../formats/xml.ts';
import { type Route, type Site, sendText } from '../site.ts';
import { ATOM_TYPE, DESCRIPTION_TYPE, feedOf, OPENSEARCH } from './feed.ts';

const MAX_COUNT = 100;

/** A client leaves an optional parameter empty. */
const wholeNumber = (usual: number) =>
  z
    .string()
    .regex(/^\d{0,9}$/)
    .default('')
    .transform((text) => (text === '' ? usual : Number(text)));

const parameters = z.object({
  q: z.string().optional(),
  collection: z.string().optional(),
  start: wholeNumber(1).transform((start) => Math.max(1, start)),
  count: wholeNumber(20).transform((count) => Math.min(count, MAX_COUNT)),
});

function descriptionOf({ archive, base }: Site, collection: string | undefined): Markup {
  const only = collection ? `&${new URLSearchParams({ collection })}` : '';
  const template = `${base}/opensearch?q={searchTerms}&start={startIndex?}&count={count?}${only}`;
  const cut = (text: string, length: number) => Array.from(text).slice(0, length).join('');
  return element(
    'OpenSearchDescription',
    { xmlns: OPENSEARCH },
    element('ShortName', {}, cut(archive.name, 16)),
    element('Description', {}, cut(`Search ${collection ?? 'the records and full text'} of ${archive.name}`, 1024)),
    element('Url', { type: ATOM_TYPE, template }),
    element('InputEncoding', {}, 'UTF-8'),
    element('OutputEncoding', {}, 'UTF-8'),
  );
}

function send(response: ServerResponse, type: string, { xml }: Markup): void {
  response.writeHead(200, {
    'Content-Type': `${type}; charset=utf-8`,
    'Content-Security-Policy': "default-src 'none'",
  });
  response.end(`${XML_DECLARATION}${xml}\n`);
}

/** Sends the results, or the description document if there is no `q`. */
export const sendOpenSearch: Route = (site, request, response) => {
  const given = parameters.safeParse(Object.fromEntries(new URLSearchParams(request.url?.match(/\?(.*)/s)?.[1])));
  if (!given.success) return sendText(response, 400, 'Give start and count as whole numbers.');
  const { q, ...rest } = given.data;
  if (q === undefined) return send(response, DESCRIPTION_TYPE, descriptionOf(site, rest.collection));
  try {
    send(response, ATOM_TYPE, feedOf(site, { q, ...rest }));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    sendText(response, 400, error.message);
  }
};
