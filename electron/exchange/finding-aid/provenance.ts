// Drafts a note on how a site's captures were made. An archivist is expected to read it over.
import { VERDICT_WORDS } from '../../../shared/api/sign-off.ts';
import type { SeedSettings } from '../../../shared/api/settings.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { isoDay } from '../../../shared/url/timestamp.ts';
import type { PublicCapture } from '../publish/capture-history.ts';

const SCOPES: Record<SeedSettings['scope'], string> = {
  page: 'the page itself',
  prefix: 'the pages in its folder',
  host: 'the pages on its host',
  domain: 'the pages in its domain',
};
const ROBOTS: Record<SeedSettings['robots'], string> = {
  obey: 'It obeyed robots.txt.',
  pages: 'It obeyed robots.txt for pages, and not for what they embed.',
  ignore: 'It did not obey robots.txt.',
};

function describeSettings({ scope, depth, robots }: SeedSettings): string {
  const reach = depth === null ? '' : `, to a depth of ${formatCount(depth, 'link')}`;
  return `The capture took ${SCOPES[scope]}${reach}. ${ROBOTS[robots]}`;
}

/** Returns a paragraph for each capture, the earliest first. Settings are told where they have changed. */
export function provenanceOf(captures: PublicCapture[]): string[] {
  let told = '';
  return captures.toReversed().map(({ home, pages, settings, signOff, gaps }) => {
    const how = settings ? describeSettings(settings) : '';
    const sentences = [
      `Captured on ${isoDay(home.time)}${pages === undefined ? '' : ` with Stillweb: ${formatCount(pages, 'page')}`}.`,
      how === told ? '' : how,
      gaps.length > 0 ? `Known gaps: ${gaps.join(' ')}` : 'It has no known gaps.',
      signOff
        ? `${VERDICT_WORDS[signOff.verdict]} by ${signOff.name} on ${signOff.at.slice(0, 10)}.`
        : 'It has not been reviewed.',
      signOff?.changedAt ? 'It was added to after that.' : '',
    ];
    told = how;
    return sentences.filter(Boolean).join(' ');
  });
}
