import { join } from 'node:path';
import { z } from 'zod';
import { withoutPassword } from '../../shared/url/address.ts';
import { readJsonFile, writeJsonFile } from '../archive/json-file.ts';
import { browserState } from '../capture/cookies.ts';

const account = z.object({ user: z.string(), password: z.string() });
const signIn = browserState.extend({
  /** For HTTP authentication. */
  account: account.optional(),
  /** By seed, since the folders of one site may each have their own. */
  accounts: z.record(z.string(), account).optional(),
});
export type SignIn = z.infer<typeof signIn>;

/** The system's key store, where the host has one. */
export interface Cipher {
  /** Nothing where the system has no key store after all. */
  encrypt(text: string): Buffer | undefined;
  decrypt(bytes: Buffer): string;
}

const file = z.record(z.string(), z.union([z.string(), signIn]));

/** How the user is signed in to each site. Archives get passed around, so this is in the profile, for its owner alone. */
export class Secrets {
  private readonly path: string;

  constructor(
    folder: string,
    private readonly cipher?: Cipher,
  ) {
    this.path = join(folder, 'secrets.json');
  }

  /** A seed that was given no account of its own has its site's latest. */
  get(url: string): SignIn | undefined {
    const site = this.ofSite(url);
    return site && { ...site, account: site.accounts?.[withoutPassword(url)] ?? site.account };
  }

  /** One that was encrypted under another key is as good as none. */
  private ofSite(url: string): SignIn | undefined {
    const stored = readJsonFile(this.path, file)?.[new URL(url).origin];
    if (typeof stored !== 'string') return stored;
    try {
      return signIn.parse(JSON.parse(this.cipher?.decrypt(Buffer.from(stored, 'base64')) ?? ''));
    } catch {
      return undefined;
    }
  }

  /** Null forgets the site. */
  update(url: string, changes: Partial<SignIn> | null): void {
    const site = this.ofSite(url);
    const accounts = { ...site?.accounts, ...(changes?.account && { [withoutPassword(url)]: changes.account }) };
    const value = changes && signIn.parse({ ...site, ...changes, accounts });
    const stored = value && (this.cipher?.encrypt(JSON.stringify(value))?.toString('base64') ?? value);
    writeJsonFile(this.path, { ...readJsonFile(this.path, file), [new URL(url).origin]: stored ?? undefined }, 0o600);
  }
}
