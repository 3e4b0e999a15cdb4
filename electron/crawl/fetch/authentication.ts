// Answers the challenges of HTTP authentication: Basic, and Digest by RFC 7616.
import { createHash, randomBytes } from 'node:crypto';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { type Account, authorizationFor } from '../../profile/account.ts';
import { type HttpHead, statusOf } from '../../warc/http-head.ts';

/** The strongest comes first. */
const HASHES = new Map([
  ['SHA-512-256', 'sha512-256'],
  ['SHA-256', 'sha256'],
  ['MD5', 'md5'],
]);
/** Matches a scheme's name, or a parameter with its quoted or bare value. */
const CHALLENGE_PART = /([\w-]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?/g;

export interface DigestChallenge {
  parameters: Map<string, string>;
  hash: string;
  /** Counts the requests that have used the nonce. */
  uses: number;
}

function challengesIn(value: string): { scheme: string; parameters: Map<string, string> }[] {
  const challenges: ReturnType<typeof challengesIn> = [];
  for (const [, name = '', quoted, bare] of value.matchAll(CHALLENGE_PART)) {
    const parameter = quoted?.replace(/\\(.)/g, '$1') ?? bare;
    if (parameter === undefined) challenges.push({ scheme: name.toLowerCase(), parameters: new Map() });
    else challenges.at(-1)?.parameters.set(name.toLowerCase(), parameter);
  }
  return challenges;
}

/** Returns the strongest Digest challenge that can be answered. */
export function digestChallengeOf({ fields }: HttpHead): DigestChallenge | undefined {
  const offered = fields
    .all('www-authenticate')
    .flatMap(challengesIn)
    .filter(({ scheme, parameters }) => scheme === 'digest' && parameters.has('nonce'));
  for (const [algorithm, hash] of HASHES) {
    const found = offered.find(({ parameters }) => {
      return (parameters.get('algorithm') ?? 'MD5').toUpperCase().replace(/-SESS$/, '') === algorithm;
    });
    if (found) return { parameters: found.parameters, hash, uses: 0 };
  }
  return undefined;
}

function quote(value: string | undefined): string | undefined {
  return value === undefined ? undefined : `"${value.replace(/["\\]/g, '\\$&')}"`;
}

/** Returns the Authorization field for the next use of a challenge. */
export function digestAuthorization(
  challenge: DigestChallenge,
  account: Account,
  { method, url }: Pick<WebRequest, 'method' | 'url'>,
  cnonce = randomBytes(12).toString('hex'),
): string {
  const { parameters } = challenge;
  const hash = (...parts: string[]) => createHash(challenge.hash).update(parts.join(':'), 'latin1').digest('hex');
  const [user = '', password = ''] = [account.user, account.password].map((text) =>
    Buffer.from(text).toString('latin1'),
  );
  const [realm = '', nonce = '', algorithm] = ['realm', 'nonce', 'algorithm'].map((name) => parameters.get(name));
  const { pathname, search } = new URL(url);
  const uri = pathname + search;
  const hasQop = /(?:^|,)\s*auth\s*(?:,|$)/i.test(parameters.get('qop') ?? '');
  const isSession = /-sess$/i.test(algorithm ?? '');
  const isUserHashed = parameters.get('userhash')?.toLowerCase() === 'true';
  const count = (++challenge.uses).toString(16).padStart(8, '0');

  const secret = isSession ? hash(hash(user, realm, password), nonce, cnonce) : hash(user, realm, password);
  const answer = {
    username: quote(isUserHashed ? hash(user, realm) : user),
    realm: quote(realm),
    nonce: quote(nonce),
    uri: quote(uri),
    algorithm,
    response: quote(hash(secret, nonce, ...(hasQop ? [count, cnonce, 'auth'] : []), hash(method, uri))),
    opaque: quote(parameters.get('opaque')),
    ...(hasQop && { qop: 'auth', nc: count }),
    ...((hasQop || isSession) && { cnonce: quote(cnonce) }),
    ...(isUserHashed && { userhash: 'true' }),
  };
  const given = Object.entries(answer).filter(([, value]) => value !== undefined);
  return `Digest ${given.map(([name, value]) => `${name}=${value}`).join(', ')}`;
}

/** Remembers how each origin wants its password. */
export class Authentication {
  private readonly schemes = new Map<string, DigestChallenge | 'basic'>();

  /** Basic gives the password away, so over plain HTTP it waits until the server has asked for it. */
  authorize(request: WebRequest, account: Account, challenge?: DigestChallenge | 'basic'): WebRequest {
    const { origin, protocol } = new URL(request.url);
    const scheme = challenge ?? this.schemes.get(origin) ?? (protocol === 'https:' ? 'basic' : undefined);
    if (!scheme) return request;
    const Authorization =
      scheme === 'basic' ? authorizationFor(account) : digestAuthorization(scheme, account, request);
    return { ...request, fields: request.fields.with({ Authorization }) };
  }

  /** Returns the way to authorize a refused request anew, or undefined if the same would be sent again. */
  challengeIn(head: HttpHead, sent: WebRequest): DigestChallenge | 'basic' | undefined {
    const status = statusOf(head);
    if (status !== 401 && status !== 403) return undefined;
    const { origin } = new URL(sent.url);
    const sentScheme = sent.fields.get('authorization')?.split(' ')[0];
    const digest = status === 401 ? digestChallengeOf(head) : undefined;
    const offers = (scheme: string) =>
      head.fields.all('www-authenticate').some((value) => challengesIn(value).some((one) => one.scheme === scheme));
    // Some servers refuse without naming a scheme, and yet take Basic.
    const takesBasic = offers('basic') ? sentScheme !== 'Basic' : !sentScheme && !offers('digest');
    const challenge = digest ?? (takesBasic ? 'basic' : undefined);
    if (challenge && (digest || offers('basic'))) this.schemes.set(origin, challenge);
    return challenge;
  }
}
