// Shows the results on a published site's search page.
import { messageOf } from '../../../../shared/problem.ts';
import { element } from '../../formats/xml.ts';
import { readSearch, searchBody } from '../pages/results.ts';
import { staticLinks } from '../site-format.ts';
import { searchSite } from './site-search.ts';

const search = readSearch(new URLSearchParams(location.search));
const outcome = search && (await searchSite('', search).catch(messageOf));
const main = document.querySelector('main');
if (main) main.outerHTML = element('main', {}, searchBody(staticLinks(''), search, outcome)).xml;
// A screen reader is told of the results by moving there.
const heading = document.getElementById('found');
if (heading) Object.assign(heading, { tabIndex: -1 }).focus({ preventScroll: true });
