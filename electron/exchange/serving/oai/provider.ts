// Handles the HTTP side of the OAI-PMH data provider.
import type { IncomingMessage } from 'node:http';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { isoSeconds } from '../../../../shared/url/timestamp.ts';
import { collect } from '../../../warc/content-coding.ts';
import { OAI_ROOT } from '../../formats/record-file.ts';
import { strictUri } from '../../formats/uri.ts';
import { type Attributes, element, type Markup, XML_DECLARATION } from '../../formats/xml.ts';
import { type Route, type Site, sendText } from '../site.ts';
import { OaiError } from './error.ts';
import { parseRequest } from './request.ts';
import { VERBS } from './verbs.ts';

const MAX_FORM_BYTES = 100_000;

async function buildResponse(site: Site, parameters: URLSearchParams): Promise<Markup> {
  // The date is taken first, since a harvester's next request is for what changed from this moment on.
  const responseDate = isoSeconds(Date.now());
  let echoed: Attributes = {};
  let content: Markup;
  try {
    const { verb, given } = parseRequest(parameters);
    echoed = { verb, ...given, identifier: given.identifier && strictUri(given.identifier) };
    content = element(verb, {}, await VERBS[verb](site, given));
  } catch (error) {
    if (!(error instanceof OaiError)) throw error;
    content = element('error', { code: error.code }, error.message);
  }
  return element(
    'OAI-PMH',
    OAI_ROOT,
    element('responseDate', {}, responseDate),
    element('request', echoed, `${site.base}/oai`),
    content,
  );
}

function acceptsGzip({ headers }: IncomingMessage): boolean {
  return /\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))/i.test(String(headers['accept-encoding']));
}

export const sendOai: Route = async (site, request, response) => {
  const form = await collect(request.iterator({ destroyOnReturn: false }), MAX_FORM_BYTES + 1);
  // The rest is thrown away, so that the connection can carry another request.
  request.resume();
  if (form.length > MAX_FORM_BYTES) return sendText(response, 413, `A request holds at most ${MAX_FORM_BYTES} bytes.`);
  const query = request.url?.match(/\?(.*)/s)?.[1] ?? '';
  // Some harvesters post their arguments and leave them in the address too.
  const { xml } = await buildResponse(site, new URLSearchParams(form.toString().trim() || query));

  const text = `${XML_DECLARATION}${xml}\n`;
  const body = acceptsGzip(request) ? await promisify(gzip)(text, { level: 1 }) : text;
  if (body !== text) response.setHeader('Content-Encoding', 'gzip');
  response.setHeader('Content-Type', 'text/xml; charset=utf-8');
  response.setHeader('Content-Security-Policy', "default-src 'none'; style-src 'unsafe-inline'");
  response.setHeader('Vary', 'accept-encoding');
  response.end(body);
};
