import QuickLRU from 'quick-lru';

/** Holds the encodings of the latest pages by their addresses in replay, which their parts send as the referrer. */
export const pageEncodings = new QuickLRU<string, { encoding: string; isGuessed: boolean; origin: string }>({
  maxSize: 200,
});
