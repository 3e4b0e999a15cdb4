// Shows records' objects to the app's own windows, which need addresses for pictures and recordings.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { OBJECT_PATH, VERSION_PAGE_PATH } from '../../shared/metadata/viewing.ts';
import type { Capture } from '../archive/capture.ts';
import { sendPayload } from '../archive/send-payload.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { sourceOf } from '../archive/document-source.ts';
import { viewableOf } from '../catalog/finder.ts';
import { fileNameOf } from '../catalog/identity.ts';
import { sendJson } from '../replay/local-server.ts';
import { isKept } from '../replay/lookup.ts';
import { INERT } from '../replay/answers.ts';
import { Fields } from '../warc/http-head.ts';

const PAGE_WIDTH = 1300;
/** This is the app's own origin, so nothing from it may ever run as a page. */
const NEVER_A_PAGE = { ...INERT, 'X-Content-Type-Options': 'nosniff', 'Content-Disposition': 'attachment' };

async function sendPage(catalog: Catalog, capture: Capture, page: number, response: ServerResponse): Promise<void> {
  const picture = await catalog.describer.picture(await sourceOf(catalog.archive, capture), {
    page,
    width: PAGE_WIDTH,
  });
  if (picture) response.writeHead(200, { ...NEVER_A_PAGE, 'Content-Type': picture.mime }).end(picture.bytes);
  else response.writeHead(404).end();
}

export async function sendObject(
  catalog: Catalog | undefined,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [, version, versionPage] = request.url?.match(VERSION_PAGE_PATH) ?? [];
  const wanted = version ? catalog?.archive.captures.byId(Number(version)) : undefined;
  if (catalog && wanted && isKept(wanted)) return sendPage(catalog, wanted, Number(versionPage), response);

  const [, id = '', part, page] = request.url?.match(OBJECT_PATH) ?? [];
  const record = catalog?.records.byId(id);
  const send = (type: string, body: string) =>
    void response.writeHead(200, { ...NEVER_A_PAGE, 'Content-Type': type }).end(body);
  const notFound = () => void response.writeHead(404).end();
  if (!catalog || !record) return notFound();
  if (part === 'about') return sendJson(response, viewableOf(record));
  if (part === 'text') return send('text/plain; charset=utf-8', catalog.textOf(record));
  const capture = catalog.archive.captures.byId(record.capture ?? 0);
  if (!capture) return notFound();

  if (part === 'page') return sendPage(catalog, capture, Number(page ?? 1), response);
  await catalog.archive.open(capture, ({ http, payload }) => {
    const name = encodeURIComponent(fileNameOf(record.url).toWellFormed()).replace(/['()*]/g, '_');
    const fields = (http?.fields ?? new Fields()).without(/^(?!content-encoding$)/).with({
      ...NEVER_A_PAGE,
      'Content-Type': /^(?:image|audio|video)\//.test(record.mime) ? record.mime : 'application/octet-stream',
      'Content-Disposition': `attachment; filename*=UTF-8''${name}`,
    });
    return sendPayload(response, { capture, status: 200, fields, payload, range: request.headers.range, decode: true });
  });
}
