// An account is a user name and password for HTTP authentication. It travels in a URL or in a header.
import { unescape as percentDecode } from 'node:querystring';
import { z } from 'zod';

export const account = z.object({ user: z.string(), password: z.string() });
export type Account = z.infer<typeof account>;

export function accountInUrl({ username, password }: URL): Account | undefined {
  return username || password ? { user: percentDecode(username), password: percentDecode(password) } : undefined;
}

export function accountInAuthorization(authorization = ''): Account | undefined {
  const [, encoded = ''] = authorization.match(/^Basic (.+)/) ?? [];
  const pair = Buffer.from(encoded, 'base64').toString();
  const colon = pair.indexOf(':');
  return colon < 0 ? undefined : { user: pair.slice(0, colon), password: pair.slice(colon + 1) };
}

export function authorizationFor({ user, password }: Account): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}
