// Words a case of the register, for the window and the command alike.
import type { ErasureTarget } from './api/erasure.ts';
import type { TakedownCase } from './api/takedowns.ts';
import { formatCount } from './quantities.ts';

interface Formats {
  day: (time: number) => string;
  url: (url: string) => string;
}

export function describeTarget(target: ErasureTarget, format: Formats): string {
  if ('seed' in target) return `${target.crawl ? 'One capture' : 'All captures'} of ${format.url(target.seed)}`;
  const { isPrefix, from, to } = target;
  const url = format.url(target.url);
  const dates = [from !== undefined && `from ${format.day(from)}`, to !== undefined && `up to ${format.day(to)}`];
  const parts = [isPrefix ? `${url} and all below it` : url, dates.filter(Boolean).join(' ')];
  return parts.filter(Boolean).join(', ');
}

type State = 'Hidden' | 'Erased' | 'Lifted';

export function describeCase({ target, erased, versions, lifted }: TakedownCase): { state: State; detail: string } {
  const gone = erased === null ? '' : `${formatCount(erased, 'version')} erased. `;
  if ('seed' in target) return { state: 'Erased', detail: gone.trim() };
  if (lifted) return { state: 'Lifted', detail: `${gone}No longer closed by this case.` };
  const hidden = versions > 0 ? `${formatCount(versions, 'version')} hidden. ` : '';
  const none = erased === null && versions === 0 ? 'The archive holds no such version. ' : '';
  const isOpenEnded = erased !== null || target.to === undefined;
  const detail = `${gone}${hidden}${none}${isOpenEnded ? 'Later captures stay hidden.' : ''}`.trim();
  return { state: erased === null || versions > 0 ? 'Hidden' : 'Erased', detail };
}
