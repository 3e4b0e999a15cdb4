import type { ListedSeed } from '../../../shared/api/seeds.ts';
import { describeVerdict } from '../../../shared/api/sign-off.ts';
import { SITE_STATUS_WORDS, statusOf } from '../../../shared/sheet/status.ts';
import { STATUS_WORDS } from '../../../shared/sheet/words.ts';

/** An import recognises Stillweb's own export by this heading. */
export const STATUS_HEADING = 'Stillweb status';

interface Result {
  heading: string;
  read(seed: ListedSeed): string | number | undefined;
}

function moment(time: number | null | undefined): string | undefined {
  return time ? new Date(time).toISOString().slice(0, 16).replace('T', ' ') : undefined;
}

/** An export adds these columns. An import recognises them by their headings, and ignores them. */
export const RESULTS: Result[] = [
  { heading: STATUS_HEADING, read: (seed) => SITE_STATUS_WORDS[statusOf(seed)] },
  { heading: 'Survey finding', read: ({ survey }) => survey?.finding },
  { heading: 'Last captured (UTC)', read: ({ lastCapture }) => moment(lastCapture?.startedAt) },
  {
    heading: 'Capture result',
    read: ({ lastCapture: last }) => (last ? `${STATUS_WORDS[last.status]}${last.isTest ? ' (test)' : ''}` : undefined),
  },
  { heading: 'Reason for the result', read: ({ lastCapture }) => lastCapture?.reason ?? undefined },
  { heading: 'Pages captured', read: ({ lastCapture }) => lastCapture?.pages },
  { heading: 'Bytes captured', read: ({ lastCapture }) => lastCapture?.bytes },
  {
    heading: 'Reviewed (UTC)',
    read: ({ reviewedAt, signOff }) => moment(signOff ? Date.parse(signOff.at) : reviewedAt),
  },
  { heading: 'Sign-off', read: ({ signOff }) => signOff && describeVerdict(signOff) },
  { heading: 'Signed off by', read: ({ signOff }) => signOff?.name },
  { heading: 'Sign-off note', read: ({ signOff }) => signOff?.note },
  { heading: 'Attached letter', read: ({ letter }) => letter?.name },
  { heading: 'Former addresses', read: ({ formerUrls }) => formerUrls?.join(' ') },
];
