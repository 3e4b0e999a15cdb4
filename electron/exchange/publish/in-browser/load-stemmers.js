// The build puts this in the place of search/load-stemmers.ts.
import * as snowball from 'snowball-stemmers';

export const loadStemmers = () => snowball;
