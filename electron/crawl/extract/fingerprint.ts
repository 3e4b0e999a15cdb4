import { hash } from 'node:crypto';

const CHALLENGE =
  /just a moment|checking your browser|verif\w+ (?:that )?you are (?:a )?human|are you (?:a robot|human)|not a robot|unusual traffic|too many requests/i;
const MAX_CHALLENGE_TEXT = 4000;

/** Classifies a response as a refusal, a silence, a redirect to one address, or a page with a given text. */
export type Fingerprint = 'refused' | 'silent' | `${'redirect' | 'page' | 'challenge'} ${string}`;

/** Challenge pages are short, and differ only in their numbers and tokens. */
export function fingerprintOf({ title, text }: { title: string; text: string }): Fingerprint {
  if (text.length > MAX_CHALLENGE_TEXT) return `page ${hash('sha1', text)}`;
  const said = `${title} ${text}`;
  const words = said.split(/\s+/).filter((word) => !/[\d/]/.test(word));
  return `${CHALLENGE.test(said) ? 'challenge' : 'page'} ${hash('sha1', words.join(' '))}`;
}

export function redirectFingerprint(target: string): Fingerprint {
  return `redirect ${target.replace(/\?.*/, '')}`;
}
