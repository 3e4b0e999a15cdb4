// Finds the files that a Flash movie is told to load, since no browser runs the movie any more.
import { type Mention, mentionsOf } from './reference.ts';

const FILE =
  /^[^\s"'<>{}]*\w\.(?:flv|f4v|mp[34]|m4[av]|mov|aac|swf|xml|xspf|rss|smil|m3u8?|srt|vtt|txt|css|zip|png|jpe?g|gif)(?:\?\S*)?$/i;
/** Flash resolves a video's address against the movie, and any other against the page. */
const VIDEO = /\.(?:flv|f4v|mp4|m4v|mov)(?:\?|$)/i;

/** A value may be a list of files, or a configuration in JSON. */
function filesIn(value: string): string[] {
  const whole = value.trim().replaceAll(' ', '%20');
  const parts = /[|,;"']/.test(whole) ? value.replaceAll('\\/', '/').split(/[|,;"']/) : [whole];
  return parts.map((part) => part.trim()).filter((part) => part.length < 2000 && FILE.test(part));
}

/** A movie gets its variables from FlashVars, and from the query of its own address. */
export function flashMentions(movie: string | undefined, flashVars = ''): Mention[] {
  const [path = '', query = ''] = movie?.split(/\?(.*)/s) ?? [];
  const variables = [flashVars, /\.swf$/i.test(path) ? query : ''].flatMap((text) => [...new URLSearchParams(text)]);
  const files = variables.flatMap(([, value]) => filesIn(value));
  const folder = path.replace(/[^/]*$/, '');
  const besideMovie = files
    .filter((file) => VIDEO.test(file) && !/^(?:\/|\w+:)/.test(file))
    .map((file) => folder + file);
  return mentionsOf('guessedEmbed', [...files, ...besideMovie]);
}
