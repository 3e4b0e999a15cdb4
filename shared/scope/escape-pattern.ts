/** Returns a regular expression that finds just this text. */
export function escapePattern(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

function percentEncoded(text: string): string {
  const encode = (byte: number) => `%${byte.toString(16).padStart(2, '0')}`;
  return text.replace(/\W/gu, (character) => Array.from(new TextEncoder().encode(character), encode).join(''));
}

/** Returns a regular expression that finds, in an address, a text as it is shown: `Prüfungen` or `Staff Only`. */
export function patternForShown(text: string): string {
  return text.replace(/\P{M}\p{M}*/gsu, (character) => {
    if (/^[\w./?=&:%#-]$/.test(character)) return escapePattern(character);
    const encoded = new Set([character, character.normalize('NFC'), character.normalize('NFD')].map(percentEncoded));
    const plain = character === ' ' ? ['\\+'] : /^[!-~]$/.test(character) ? [escapePattern(character)] : [];
    return `(?i:${[...encoded, ...plain].join('|')})`;
  });
}
