// Writes WARC, ARC and WACZ files as other programs do, with no code of the engine's.
import { createHash, randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { Archive } from '../../electron/archive/archive.ts';
import { Workspace } from '../../electron/engine/workspace.ts';
import { importFiles } from '../../electron/exchange/import/import-files.ts';
import { findCapture } from '../../electron/replay/lookup.ts';
import { UNWATCHED } from '../../electron/task.ts';
import { Fields } from '../../electron/warc/http-head.ts';
import { newProfile } from './capture.ts';
import { scratch } from './scratch.ts';

export const DATE = '2014-03-25T12:00:00Z';
export const newId = () => `<urn:uuid:${randomUUID()}>`;
const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

export function sha1(content) {
  const bits = [...createHash('sha1').update(content).digest()].map((byte) => byte.toString(2).padStart(8, '0'));
  return `sha1:${bits.join('').replace(/.{5}/g, (five) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'[Number.parseInt(five, 2)])}`;
}

export function record(type, url, block, fields = {}, { version = '1.0', trailer = '\r\n\r\n' } = {}) {
  const all = {
    'WARC-Type': type,
    'WARC-Target-URI': url,
    'WARC-Date': DATE,
    'WARC-Record-ID': newId(),
    'Content-Type': /^re(?:quest|sponse|visit)$/.test(type) ? 'application/http;msgtype=x' : 'application/warc-fields',
    'Content-Length': Buffer.byteLength(block),
    ...fields,
  };
  const lines = Object.entries(all).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}\r\n`));
  return bytes(`WARC/${version}\r\n${lines.join('')}\r\n`, block, trailer);
}

export function http(body, headers = {}, status = '200 OK') {
  const lines = Object.entries({ 'Content-Type': 'text/html', ...headers }).map((field) => `${field.join(': ')}\r\n`);
  return bytes(`HTTP/1.1 ${status}\r\n${lines.join('')}\r\n`, body);
}

export function response(url, body, headers = {}, fields = {}) {
  return record('response', url, http(body, headers), { 'WARC-Payload-Digest': sha1(body), ...fields });
}

export function revisit(url, fields, { profile = 'identical-payload-digest', block = http('') } = {}) {
  const own = {
    'WARC-Profile': `http://netpreserve.org/warc/1.0/revisit/${profile}`,
    'WARC-Date': '2015-01-01T00:00:00Z',
  };
  return record('revisit', url, block, { ...own, ...fields });
}

export const byRecord = (records) => bytes(...records.map((one) => gzipSync(one)));

export function saved(name, ...parts) {
  const path = join(scratch(), name);
  writeFileSync(path, bytes(...parts));
  return path;
}

export function zipped(entries) {
  return zipSync(Object.fromEntries(Object.entries(entries).map(([name, content]) => [name, bytes(content)])));
}

/** An open archive, with short ways to import into it and to see what it holds. */
export async function openArchive(folder = scratch()) {
  const workspace = await Workspace.open(await Archive.create(folder), newProfile());
  const { archive, catalog } = workspace;
  return {
    folder,
    workspace,
    archive,
    catalog,
    import: (paths, task = UNWATCHED) => importFiles(catalog, [paths].flat(), task),
    urls: () => [...archive.captures.onTheWeb()].map(({ url }) => url),
    pages: () =>
      archive.pages
        .byDepth()
        .map(({ url, title, seed, depth, via }) => ({ url, title, seed, depth, via }))
        .sort((one, other) => Number(one.url > other.url) - Number(one.url < other.url)),
    /** What replay would answer. */
    async replayed(url, { time = Date.now(), method = 'GET', body } = {}) {
      const request = { url, method, fields: new Fields(), body: body && Buffer.from(body) };
      const found = findCapture(archive.captures, request, time);
      return found && (await archive.content(found, Infinity)).toString();
    },
    close: () => workspace.close(),
    async rebuilt() {
      await workspace.close();
      rmSync(join(folder, 'cache'), { recursive: true });
      return openArchive(folder);
    },
  };
}
