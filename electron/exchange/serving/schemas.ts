import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { installedFile } from '../../installation.ts';
import { type Route, sendText } from './site.ts';

/** Serves Stillweb's own schemas at `/schemas/NAME.xsd`. */
export const sendSchema: Route = async (_site, request, response) => {
  const name = request.url?.match(/^\/schemas\/([\w-]+\.xsd)$/)?.[1];
  const path = name && installedFile('resources', 'schemas', name);
  if (!path || !existsSync(path)) return sendText(response, 404, 'There is no such schema.');
  response.writeHead(200, { 'Content-Type': 'text/xml; charset=utf-8' }).end(await readFile(path));
};
