// An answer may repeat a callback's name or a request's ID, and the page then waits for the one that it has sent.
import type { Capture } from '../../archive/capture.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { requestKey } from '../../warc/request-key.ts';
import { cutsNumber, nameBefore, requestText } from '../../warc/volatile-values.ts';
import type { ReplaySource } from '../source.ts';
import { volatileValuesIn } from './captured-request.ts';
import { type Substitution, substitutionsIn } from './substitutions.ts';

const MAX_ANSWER_BYTES = 20_000_000;
const TEXTUAL = /^text\/|json|xml|script/;
/** A random value of this length occurs in an answer only if the server has repeated it. */
const UNIQUE_LENGTH = 8;

export function callbackOf(url: string): string | undefined {
  return url.match(/[?&](?:callback|jsonp|jsoncallback)=([\w.]+)/i)?.[1];
}

/** Returns an empty text for an answer that is no text, or too long. */
export async function textOfAnswer(archive: ReplaySource, capture: Capture): Promise<string> {
  if (!TEXTUAL.test(capture.mime ?? 'text/plain') || capture.size > MAX_ANSWER_BYTES) return '';
  const content = await archive.content(capture, MAX_ANSWER_BYTES + 1);
  return content.length > MAX_ANSWER_BYTES ? '' : content.toString('latin1');
}

async function changesIn(archive: ReplaySource, capture: Capture, request: WebRequest): Promise<Substitution[]> {
  const text = await archive.requestText(capture);
  if (text === undefined) return [];
  const values = volatileValuesIn(text, capture.time, archive.captures.metadata.volatileNotesOf(capture));
  const all = substitutionsIn(requestText(request), text, values) ?? [];
  return all.filter(({ source, name, value, wanted }) => {
    // Any other time in an answer is a fact about its content, and stays as it was.
    const isLabel = source === 'random' || (source === 'clock' && /(?:^|_)id$|[a-z]Id$/.test(name));
    return isLabel && wanted !== value;
  });
}

function withChange(answer: string, { source, name, value, wanted }: Substitution): string {
  const isUnique = source === 'random' && value.length >= UNIQUE_LENGTH;
  return answer.replaceAll(value, (_found, at: number) => {
    const isEcho = isUnique || (nameBefore(answer, at) === name && !cutsNumber(answer, at, value.length));
    return isEcho ? wanted : value;
  });
}

/** Returns a capture's content as it would answer `request`, or undefined if that is as it was captured. */
export async function withEchoesReplaced(
  archive: ReplaySource,
  capture: Capture,
  request: WebRequest,
): Promise<Buffer | undefined> {
  const { url, method, fields, body } = request;
  if (url === capture.url && requestKey(method, fields.get('content-type'), body) === capture.requestKey)
    return undefined;
  const [stored, wanted] = [callbackOf(capture.url), callbackOf(url)];
  const isRenamed = stored && wanted && stored !== wanted;
  const changes = await changesIn(archive, capture, request);
  if (!isRenamed && changes.length === 0) return undefined;
  const answer = await textOfAnswer(archive, capture);
  const changed = changes.reduce(withChange, isRenamed ? answer.replaceAll(stored, wanted) : answer);
  return changed === answer ? undefined : Buffer.from(changed, 'latin1');
}
