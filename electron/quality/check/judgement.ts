// Judges what a reader sees of a page: exactly against the capture, and in the viewer against exactly.
import { formatCount } from '../../../shared/quantities.ts';
import { signatureOf } from '../../archive/script-errors.ts';
import type { ScriptError } from '../../capture/in-page/protocol.ts';
import type { PageCheck, Remarks } from './check-file.ts';
import { changeOfText, lossOfPicture, lossOfText, percent } from './losses.ts';
import type { Sight } from './sight.ts';

/** Two pictures are alike below the first share of differing pixels. Above the second, a reader sees the difference. */
const PIXELS = { alike: 0.02, noticed: 0.1 };

/** Holds what the browser saw of the page at capture. */
export interface Rendering {
  text: string;
  thumbnail: Buffer;
  /** These are the signatures of its scripts' errors. Captures of earlier versions have not noted them. */
  errors: string[] | undefined;
}

/**
 * Returns a new error. One that only stands in for a known one is not new: a request fails in other words offline,
 * and the viewer's rewriting changes the names in a message.
 */
function newError(known: string[], errors: ScriptError[]): ScriptError | undefined {
  if (new Set(errors.map(signatureOf)).size <= new Set(known).size) return undefined;
  const unknown = errors.filter((error) => !known.includes(signatureOf(error)));
  return unknown.find(({ isThrown }) => isThrown) ?? unknown[0];
}

/** A thrown error ends its script, and with it what the script had yet to set up. A failed promise often ends nothing. */
function remarksOnError(error: ScriptError | undefined): Remarks | undefined {
  if (!error) return undefined;
  return error.isThrown ? { fault: error.message } : { doubt: error.message };
}

function differenceOfPictures(before: Buffer, after: Buffer) {
  try {
    return lossOfPicture(before, after);
  } catch {
    // A picture that cannot be read is not compared, and is no fault.
    return undefined;
  }
}

export function judgeExact(
  captured: Rendering,
  shown: Sight,
): Pick<PageCheck, 'text' | 'picture' | 'loss' | 'scripts'> {
  const picture = differenceOfPictures(captured.thumbnail, shown.thumbnail);
  // If the picture is another tool's, so is the text, and neither can be compared.
  if (!picture) return {};
  const text = lossOfText(captured.text, shown.text);
  const rounded = (share: number) => Number(share.toFixed(3));
  const scripts = captured.errors && remarksOnError(newError(captured.errors, shown.errors));
  return { text: rounded(text.share), picture: rounded(picture.share), loss: text.loss ?? picture.loss, scripts };
}

/** Says in which respects a page is the same at every load. */
export interface Steadiness {
  text: boolean;
  picture: boolean;
}

export function steadinessOf(pairs: [Pick<Sight, 'text' | 'thumbnail'>, Sight][]): Steadiness {
  return {
    text: pairs.every(([one, other]) => changeOfText(one.text, other.text).share === 0),
    picture: pairs.every(
      ([one, other]) => (differenceOfPictures(one.thumbnail, other.thumbnail)?.share ?? 0) < PIXELS.alike,
    ),
  };
}

/** Names the failures that the viewer has more of. Addresses with a random part differ between any two loads. */
function surplus(exact: string[], viewer: string[], noun: string, verb: string): string | undefined {
  const more = viewer.length - exact.length;
  const example = viewer.find((url) => !exact.includes(url));
  return more > 0 ? `${formatCount(more, noun)} ${verb}, such as ${example}` : undefined;
}

export function judgeViewer(exact: Sight, viewer: Sight, steady: Steadiness): Remarks | undefined {
  const picture = differenceOfPictures(exact.thumbnail, viewer.thumbnail);
  const looksOther = steady.picture && picture && picture.share > PIXELS.noticed;
  const fault =
    (steady.text ? changeOfText : lossOfText)(exact.text, viewer.text).loss ??
    surplus(exact.brokenPictures, viewer.brokenPictures, 'picture', 'broken') ??
    surplus(exact.failedFiles, viewer.failedFiles, 'script or style sheet', 'not loaded') ??
    picture?.loss ??
    (looksOther ? `${percent(picture.share)} of its picture differs` : undefined);
  if (fault) return { fault };
  const revealed = lossOfText(exact.revealedText, viewer.revealedText).loss;
  if (revealed) return { doubt: `After scrolling and unfolding, ${revealed}` };
  // Rewritten scripts raise many errors that change nothing.
  const error = newError(exact.errors.map(signatureOf), viewer.errors);
  return error === undefined ? undefined : { doubt: error.message };
}
