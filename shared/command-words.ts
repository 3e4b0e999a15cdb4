/** Splits a command at spaces outside quotes. No other character is special. Returns undefined if a quote is open. */
export function commandWords(command: string): string[] | undefined {
  const QUOTED = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(command.replace(QUOTED, ''))) return undefined;
  const words = command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(QUOTED, '$1$2'));
}
