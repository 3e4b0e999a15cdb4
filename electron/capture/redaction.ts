// Removes secrets from records, so that an archive can be passed on without giving away a sign-in.
import { Fields, type HttpHead } from '../warc/http-head.ts';
import type { WebRequest } from './network/upstream.ts';

const ALWAYS_SECRET = /^(?:cookie|authorization)$/;
const SECRET_WHEN_SIGNED_IN =
  /^(?:cookie|authorization|authentication-info)$|token|api-?key|secret|session|csrf|xsrf|^x-auth/;
const PASSWORD_NAME =
  /(?:^|[?&"[_.\s])(?:\w{0,20}pass(?:wo?r?d|phrase|code|wort)\w{0,20}|pass|pwd?|otp|client_secret)(?:\]|%5D)?(?:=|"\s*[:\r])/i;
const REMOVED = 'removed';

export function namesPassword(text: string): boolean {
  return PASSWORD_NAME.test(text);
}

interface Redacted<Message> {
  kept: Message;
  /** Lists the names of what was removed. */
  removed: string[];
}

function namesOf(fields: Fields, pattern: RegExp): string[] {
  return [...new Set(fields.list.map(([name]) => name).filter((name) => pattern.test(name.toLowerCase())))];
}

/** `isLogIn` says that the body is a log-in form's, whatever its fields are called. */
export function redactRequest(request: WebRequest, isSignedIn: boolean, isLogIn: boolean): Redacted<WebRequest> {
  const secret = isSignedIn ? SECRET_WHEN_SIGNED_IN : ALWAYS_SECRET;
  const removed = namesOf(request.fields, secret);
  let { body, fields } = { ...request, fields: request.fields.without(secret) };
  if (isSignedIn && namesPassword(fields.get('referer') ?? '')) {
    fields = fields.with({ Referer: undefined });
    removed.push('Referer');
  }
  if (body?.length && (isLogIn || namesPassword(body.toString('latin1')))) {
    [body, fields] = [undefined, fields.with({ 'Content-Length': '0' })];
    removed.push('body');
  }
  return { kept: { ...request, fields, body }, removed };
}

/** Redacts the response to a signed-in request. A cookie keeps its name and attributes. */
export function redactResponse(head: HttpHead): Redacted<HttpHead> {
  const isSecret = new RegExp(`^set-cookie2?$|^x-archive-orig-line$|${SECRET_WHEN_SIGNED_IN.source}`);
  const list = head.fields.list.map(([name, value]): [string, string] => {
    if (/^set-cookie2?$/i.test(name)) return [name, value.replace(/^([^=;]*=)?[^;]*/, `$1${REMOVED}`)];
    const withoutAccount = value.replace(/\/\/[^\s/?#]*@/g, '//');
    if (/^location$/i.test(name) && namesPassword(value)) return [name, withoutAccount.replace(/\?.*/, '')];
    return [name, isSecret.test(name.toLowerCase()) ? REMOVED : withoutAccount];
  });
  return { kept: { ...head, fields: new Fields(list) }, removed: namesOf(head.fields, isSecret) };
}
