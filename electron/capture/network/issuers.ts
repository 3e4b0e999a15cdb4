// Completes the chain of a server that sends its certificate without the intermediate ones, as browsers do.
import { X509Certificate } from 'node:crypto';
import { isCurrent, parseCertificates } from './trust.ts';

const MAX_CHAIN_LENGTH = 5;
const MAX_ADDRESSES = 2;
const MAX_CANDIDATES = 50;
/** A certificate in DER opens with two nested sequences, of which the outer has a length of two bytes. */
const DER_OPENING = /\x30\x82(?=..\x30[\x81\x82])/gs;

/** Reads an issuer's file, which is PEM, one certificate in DER, or several in a PKCS #7 envelope. */
function certificatesIn(file: Buffer): X509Certificate[] {
  const text = file.toString('latin1');
  if (text.includes('-----BEGIN CERTIFICATE-----')) return parseCertificates([text]);
  return [...text.matchAll(DER_OPENING)].slice(0, MAX_CANDIDATES).flatMap(({ index }) => {
    try {
      return [new X509Certificate(file.subarray(index, index + 4 + file.readUInt16BE(index + 2)))];
    } catch {
      return [];
    }
  });
}

function issuerAddresses({ infoAccess = '' }: X509Certificate): string[] {
  const addresses = [...infoAccess.matchAll(/^CA Issuers - URI:(http:\/\/\S+)$/gm)].map(([, url = '']) => url);
  return addresses.filter((url) => URL.canParse(url)).slice(0, MAX_ADDRESSES);
}

function hasIssued(issuer: X509Certificate, certificate: X509Certificate): boolean {
  return certificate.checkIssued(issuer) && issuer.ca && certificate.verify(issuer.publicKey);
}

/** A certificate that names itself as its issuer would count as an authority once it is in the store. */
function isIntermediateFor(certificate: X509Certificate, candidate: X509Certificate): boolean {
  return isCurrent(candidate) && !candidate.checkIssued(candidate) && hasIssued(candidate, certificate);
}

/**
 * Returns the certificates between the first of `presented` and one of `authorities`, or none if they cannot be
 * found. The TLS library still verifies the whole chain afterwards.
 */
export async function findIntermediates(
  presented: X509Certificate[],
  authorities: X509Certificate[],
  download: (url: string) => Promise<Buffer | undefined>,
): Promise<X509Certificate[]> {
  const candidates = [...presented];
  const chain: X509Certificate[] = [];
  let last = presented[0];
  while (last && isCurrent(last) && chain.length <= MAX_CHAIN_LENGTH) {
    const certificate = last;
    if (authorities.some((authority) => hasIssued(authority, certificate))) return chain;
    const findIssuer = () => candidates.find((candidate) => isIntermediateFor(certificate, candidate));
    for (const url of issuerAddresses(certificate)) {
      const file = findIssuer() ? undefined : await download(url);
      if (file) candidates.push(...certificatesIn(file));
    }
    last = findIssuer();
    if (last) chain.push(last);
  }
  return [];
}
