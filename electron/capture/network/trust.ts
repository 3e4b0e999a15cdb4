import { execFileSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import tls from 'node:tls';

const LINUX_BUNDLES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem'];

const PEM_BODY = /-----BEGIN (?:TRUSTED |X509 )?CERTIFICATE-----([^-]+)-----END/g;

const WINDOWS_ROOTS =
  'Get-ChildItem Cert:\\CurrentUser\\Root | ForEach-Object { "-----BEGIN CERTIFICATE-----"; ' +
  '[Convert]::ToBase64String($_.RawData, 1); "-----END CERTIFICATE-----" }';

function readBundles(...paths: (string | undefined)[]): string[] {
  return paths.flatMap((path) => (path && existsSync(path) ? [readFileSync(path, 'utf8')] : []));
}

function systemCertificates(): string[] {
  // Node has this from 22.15, and so has Electron.
  const { getCACertificates } = tls as { getCACertificates?: (store: 'system') => string[] };
  if (getCACertificates) return getCACertificates('system');
  const output = (program: string, ...args: string[]) => [execFileSync(program, args, { encoding: 'utf8' })];
  if (process.platform === 'win32') return output('powershell.exe', '-NoProfile', '-Command', WINDOWS_ROOTS);
  if (process.platform === 'darwin') {
    return output('/usr/bin/security', 'find-certificate', '-a', '-p', '/Library/Keychains/System.keychain');
  }
  return readBundles(LINUX_BUNDLES.find((path) => existsSync(path)));
}

/** Returns Node's authorities and the system's, where an institution installs its own. */
export function trustedCertificates(): string[] {
  const named = readBundles(process.env.NODE_EXTRA_CA_CERTS, process.env.SSL_CERT_FILE);
  return [...tls.rootCertificates, ...new Set([...systemCertificates(), ...named])];
}

/** Parses each distinct certificate of some PEM texts, and passes over any that is damaged. */
export function parseCertificates(bundles: string[]): X509Certificate[] {
  const bodies = bundles.flatMap((bundle) => [...bundle.matchAll(PEM_BODY)]);
  const distinct = new Set(bodies.map(([, body = '']) => body.replace(/\s/g, '')));
  return [...distinct].flatMap((body) => {
    try {
      return [new X509Certificate(Buffer.from(body, 'base64'))];
    } catch {
      return [];
    }
  });
}

export function isCurrent({ validFrom, validTo }: X509Certificate): boolean {
  return Date.parse(validFrom) <= Date.now() && Date.now() <= Date.parse(validTo);
}
