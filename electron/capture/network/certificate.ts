import { createHash, KeyObject, webcrypto } from 'node:crypto';

export interface Certificate {
  key: string;
  cert: string;
  /** Chromium is told to trust the certificate by this Base64 SHA-256 of its public key. */
  spki: string;
}

export const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const DAY_MS = 86_400_000;

/** The library needs its polyfill to be loaded first, which static imports do not ensure in a bundle. */
export async function loadX509() {
  await import('reflect-metadata');
  return import('@peculiar/x509');
}

/** Makes a self-signed certificate for 127.0.0.1, with a key that is never written to disk. */
export async function makeCertificate(): Promise<Certificate> {
  const x509 = await loadX509();
  const keys = await webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const certificate = await x509.X509CertificateGenerator.createSelfSigned(
    {
      name: 'CN=Stillweb',
      notBefore: new Date(Date.now() - DAY_MS),
      notAfter: new Date(Date.now() + 365 * DAY_MS),
      keys: keys as CryptoKeyPair,
      signingAlgorithm: ALGORITHM,
      extensions: [new x509.SubjectAlternativeNameExtension([{ type: 'ip', value: '127.0.0.1' }])],
    },
    webcrypto as Crypto,
  );
  const publicKey = KeyObject.from(keys.publicKey).export({ type: 'spki', format: 'der' });
  return {
    key: KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString(),
    cert: certificate.toString('pem'),
    spki: createHash('sha256').update(publicKey).digest('base64'),
  };
}
