// A page may draw a number in order to choose an item. Another number then asks for another item.
import type { Capture } from '../../archive/capture.ts';
import { RANDOM_NAME } from '../../capture/volatile/random-values.ts';
import { isMeasure } from '../../capture/volatile/window-values.ts';
import { cutsNumber, type PlacedValue, placesOf } from '../../warc/volatile-values.ts';
import type { ReplaySource } from '../source.ts';
import { CHOOSING_NAME, volatileValuesIn } from './captured-request.ts';
import { callbackOf, textOfAnswer } from './echoes.ts';
import { substitutionsIn } from './substitutions.ts';

/** No site has so many things that a draw of more digits would hit one. */
const MAX_CHOOSING_DIGITS = 7;
const MAX_SIBLINGS = 50;

export interface CapturedRequest {
  capture: Capture;
  text: string;
  values: PlacedValue[];
}

/** Tells whether a value is a small number that nothing marks as a measure or as the label of one request. */
function mayChoose({ capture, text }: CapturedRequest, one: PlacedValue): boolean {
  const { source, name, value } = one;
  if (source === 'clock' || source === 'zone' || !/^\d+$/.test(value) || value.length > MAX_CHOOSING_DIGITS)
    return false;
  if (source === 'window') return !isMeasure(text, one);
  const isCallId = name === 'id' && text.includes('"jsonrpc"');
  return !isCallId && !RANDOM_NAME.test(name) && !callbackOf(capture.url)?.includes(value);
}

/** Tells whether the crawl got another answer where the same request had a constant in the value's place. */
async function hasSibling(archive: ReplaySource, { capture, text, values }: CapturedRequest, value: PlacedValue) {
  const { captures } = archive;
  const { origin, pathname } = new URL(capture.url);
  const nearest = { time: capture.time, limit: MAX_SIBLINGS };
  for (const other of await captures.ofPathFrom(origin + pathname, [capture.referrer, capture.referrer], nearest)) {
    if (other.crawl !== capture.crawl || other.digest === capture.digest) continue;
    const otherText = (await archive.requestText(other)) ?? '';
    const inPlace = substitutionsIn(otherText, text, values)?.find(({ at }) => at === value.at)?.wanted;
    const volatile = volatileValuesIn(otherText, other.time, captures.metadata.volatileNotesOf(other));
    if (inPlace && inPlace !== value.value && !volatile.some((one) => one.value === inPlace)) return true;
  }
  return false;
}

/** Tells whether one of the `changed` values shows, by its name or by the site's answers, that it chose the content. */
export async function choosesContent(archive: ReplaySource, request: CapturedRequest, changed: PlacedValue[]) {
  for (const one of changed.filter((value) => mayChoose(request, value))) {
    if (CHOOSING_NAME.test(one.name) || (await hasSibling(archive, request, one))) return true;
    const answer = one.source === 'random' ? await textOfAnswer(archive, request.capture).catch(() => '') : '';
    if (answer && placesOf(answer, one.value).some((at) => !cutsNumber(answer, at, one.value.length))) return true;
  }
  return false;
}
