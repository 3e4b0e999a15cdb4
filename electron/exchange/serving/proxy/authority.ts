// Keeps the certificate authority by which visitors' browsers trust the proxy, and signs for each host with it.
import { createHash, createPrivateKey, KeyObject, webcrypto, X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { createSecureContext, type SecureContext } from 'node:tls';
import QuickLRU from 'quick-lru';
import { z } from 'zod';
import { ALGORITHM, loadX509 } from '../../../capture/network/certificate.ts';
import { asDiskProblem } from '../../../archive/disk-problem.ts';
import { readJsonFile, writeJsonFile } from '../../../archive/json-file.ts';

const DAY_MS = 86_400_000;
const AUTHORITY_DAYS = 3650;
const HOST_DAYS = 30;

const authorityFile = z.object({ key: z.string(), cert: z.string() });
type Stored = z.infer<typeof authorityFile>;

const newKeys = () => webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']) as Promise<CryptoKeyPair>;
const pemOf = (key: CryptoKey) => KeyObject.from(key).export({ type: 'pkcs8', format: 'pem' }).toString();
const inDays = (days: number) => new Date(Date.now() + days * DAY_MS);

async function createAuthority(): Promise<Stored> {
  const x509 = await loadX509();
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.createSelfSigned(
    {
      // Browsers refuse a second authority of the same name.
      name: `CN=Stillweb archive proxy ${webcrypto.randomUUID().slice(0, 8)}`,
      notBefore: inDays(-1),
      notAfter: inDays(AUTHORITY_DAYS),
      keys,
      signingAlgorithm: ALGORITHM,
      extensions: [
        new x509.BasicConstraintsExtension(true, 0, true),
        new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
        new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
        await x509.SubjectKeyIdentifierExtension.create(keys.publicKey, false, webcrypto as Crypto),
      ],
    },
    webcrypto as Crypto,
  );
  return { key: pemOf(keys.privateKey), cert: `${certificate.toString('pem')}\n` };
}

export class Authority {
  private readonly hostKeys = newKeys();
  private readonly contexts = new QuickLRU<string, Promise<SecureContext>>({ maxSize: 500, maxAge: DAY_MS });

  private constructor(private readonly stored: Stored) {}

  /** The authority lies in the profile, so that visitors trust it once, and no copy of an archive has its key. */
  static async ofProfile(folder: string): Promise<Authority> {
    const path = join(folder, 'proxy-authority.json');
    const known = readJsonFile(path, authorityFile);
    if (known && new Date(new X509Certificate(known.cert).validTo) > inDays(HOST_DAYS)) return new Authority(known);
    const created = await createAuthority();
    try {
      writeJsonFile(path, created, 0o600);
    } catch (error) {
      throw asDiskProblem(error, folder);
    }
    return new Authority(created);
  }

  /** Returns the authority's own certificate as PEM. */
  get certificate(): string {
    return this.stored.cert;
  }

  /** Chromium can be told to trust the authority by this Base64 SHA-256 of its public key. */
  get spki(): string {
    const publicKey = new X509Certificate(this.stored.cert).publicKey.export({ type: 'spki', format: 'der' });
    return createHash('sha256').update(publicKey).digest('base64');
  }

  contextFor(host: string): Promise<SecureContext> {
    const context = this.contexts.get(host) ?? this.sign(host);
    this.contexts.set(host, context);
    return context;
  }

  private async sign(host: string): Promise<SecureContext> {
    const [x509, keys] = await Promise.all([loadX509(), this.hostKeys]);
    const issuer = new x509.X509Certificate(this.stored.cert);
    const issuerKey = createPrivateKey(this.stored.key).export({ type: 'pkcs8', format: 'der' });
    const certificate = await x509.X509CertificateGenerator.create(
      {
        subject: 'CN=Archived by Stillweb',
        issuer: issuer.subject,
        notBefore: inDays(-1),
        notAfter: inDays(HOST_DAYS),
        publicKey: keys.publicKey,
        signingKey: (await webcrypto.subtle.importKey('pkcs8', issuerKey, ALGORITHM, false, ['sign'])) as CryptoKey,
        signingAlgorithm: ALGORITHM,
        extensions: [
          new x509.SubjectAlternativeNameExtension([{ type: isIP(host) ? 'ip' : 'dns', value: host }]),
          new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
          await x509.AuthorityKeyIdentifierExtension.create(issuer.publicKey, false, webcrypto as Crypto),
        ],
      },
      webcrypto as Crypto,
    );
    const cert = `${certificate.toString('pem')}\n${this.stored.cert}`;
    return createSecureContext({ key: pemOf(keys.privateKey), cert });
  }
}
