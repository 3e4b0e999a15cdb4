import { join } from 'node:path';
import { z } from 'zod';
import { withoutPassword } from '../../shared/url/address.ts';
import { readJsonFile, writeJsonFile } from '../archive/json-file.ts';
import { browserState } from '../capture/cookies.ts';
import { account } from './account.ts';

const signIn = browserState.extend({
  /** This account is for HTTP authentication. */
  account: account.optional(),
  /** These are keyed by seed, since the folders of one site may each have their own. */
  accounts: z.record(z.string(), account).optional(),
});
export type SignIn = z.infer<typeof signIn>;

/** A host that has a system key store encrypts with it. */
export interface Cipher {
  /** Returns undefined if the system has no key store after all. */
  encrypt(text: string): Promise<Buffer | undefined>;
  /** `isStale` is true if the store has a newer key. */
  decrypt(bytes: Buffer): Promise<{ text: string; isStale: boolean }>;
}

const file = z.record(z.string(), z.union([z.string(), signIn]));

/** Stores the user's sign-in to each site. Archives get passed around, so sign-ins are kept in the profile. */
export class Secrets {
  /** Settles once every change is in the file. A key store takes its time, and may ask the user first. */
  saved: Promise<void> = Promise.resolve();
  private readonly path: string;
  /** These are keyed by their encrypted form. */
  private readonly decrypted = new Map<string, SignIn>();
  /** These are kept by site while the key store is encrypting them, or if they cannot be saved. */
  private readonly unsaved = new Map<string, SignIn | null>();

  constructor(
    folder: string,
    private readonly cipher?: Cipher,
    private readonly onFailure: (error: unknown) => void = () => {},
  ) {
    this.path = join(folder, 'secrets.json');
  }

  /** Decrypts the stored sign-ins, if there are any. One that the key store refuses counts as absent. */
  async unlock(): Promise<void> {
    for (const [site, stored] of Object.entries(readJsonFile(this.path, file) ?? {})) {
      if (typeof stored !== 'string') continue;
      const opened = await this.cipher?.decrypt(Buffer.from(stored, 'base64')).catch(() => undefined);
      if (!opened) continue;
      this.decrypted.set(stored, signIn.parse(JSON.parse(opened.text)));
      if (opened.isStale) this.update(site, {});
    }
  }

  /** A seed that was given no account of its own has its site's latest. */
  get(url: string): SignIn | undefined {
    const site = this.ofSite(new URL(url).origin);
    return site && { ...site, account: site.accounts?.[withoutPassword(url)] ?? site.account };
  }

  /** Changes a site's sign-in, or forgets it if `changes` is null. */
  update(url: string, changes: Partial<SignIn> | null): void {
    const { origin } = new URL(url);
    const site = this.ofSite(origin);
    const accounts = { ...site?.accounts, ...(changes?.account && { [withoutPassword(url)]: changes.account }) };
    const value = changes && signIn.parse({ ...site, ...changes, accounts });
    // A command cannot read what the desktop app has encrypted, and must not replace it.
    const isEncrypted = () => typeof readJsonFile(this.path, file)?.[origin] === 'string';
    if (!this.cipher && (!value || !isEncrypted())) return this.write(origin, value);
    this.unsaved.set(origin, value);
    if (!this.cipher) return;
    this.saved = this.saved.then(() => this.writeEncrypted(origin, value)).catch((error) => this.onFailure(error));
  }

  private ofSite(origin: string): SignIn | undefined {
    if (this.unsaved.has(origin)) return this.unsaved.get(origin) ?? undefined;
    const stored = readJsonFile(this.path, file)?.[origin];
    return typeof stored === 'string' ? this.decrypted.get(stored) : stored;
  }

  private async writeEncrypted(origin: string, value: SignIn | null): Promise<void> {
    const encrypted = value && (await this.cipher?.encrypt(JSON.stringify(value)))?.toString('base64');
    if (value && encrypted) this.decrypted.set(encrypted, value);
    this.write(origin, encrypted ?? value);
    if (this.unsaved.get(origin) === value) this.unsaved.delete(origin);
  }

  private write(origin: string, stored: SignIn | string | null): void {
    writeJsonFile(this.path, { ...readJsonFile(this.path, file), [origin]: stored ?? undefined }, 0o600);
  }
}
