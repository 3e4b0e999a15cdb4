// Puts the cases' sites into a WARC, and reads a case in a browser.
import { setTimeout as sleep } from 'node:timers/promises';
import { record } from '../../harness/foreign.ts';
import { DONE, SITE } from './parts.ts';

/** The host is as long as the one in `SITE`, whose place it takes. */
export function originOf(at) {
  return `http://c${String(at).padStart(3, '0')}.test`;
}

export function filesOf({ files }, at) {
  const host = (origin) => origin.slice('http:'.length);
  return Object.entries(files).map(([path, { status, headers, body }]) => {
    const bytes = Buffer.from(body)
      .toString('latin1')
      .replaceAll(host(SITE), host(originOf(at)));
    return { url: originOf(at) + path, status, headers, body: Buffer.from(bytes, 'latin1') };
  });
}

export function recordsOf(cases) {
  return cases.flatMap(filesOf).map(({ url, status, headers, body }) => {
    const lines = [`HTTP/1.1 ${status} Fine`, ...Object.entries(headers).map((field) => field.join(': ')), '\r\n'];
    return record('response', url, Buffer.concat([Buffer.from(lines.join('\r\n')), body]));
  });
}

function isAsExpected(text, { shows = DONE, stays = '', gone }) {
  return text.includes(shows) && text.includes(stays) && !(gone && text.includes(gone));
}

/** Presses `click` in the frame that has it. Returns the text of all frames if it never is as the case expects. */
export async function unexpectedText(frames, expected, patienceMs) {
  let { click } = expected;
  let text = '';
  const ask = (frame, code, argument?) => frame.evaluate(code, argument).catch(() => '');
  const isReady = (selector) =>
    document.querySelector(selector) && (document.readyState !== 'loading' || !document.scripts.length);
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(20)) {
    for (const frame of click ? frames() : []) {
      if (!click || !(await ask(frame, isReady, click))) continue;
      await ask(frame, (selector) => document.querySelector(selector).click(), click);
      click = undefined;
    }
    text = (await Promise.all(frames().map((frame) => ask(frame, () => document.body?.innerText)))).join(' | ');
    if (!click && isAsExpected(text, expected)) return undefined;
  }
  return text;
}
