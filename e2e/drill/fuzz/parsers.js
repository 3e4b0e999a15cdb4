import { Database } from '../../../electron/archive/cache/database.ts';
import { crosswalk } from '../../../electron/exchange/harvest/crosswalk.ts';
import { parseOaiResponse, recordsOf } from '../../../electron/exchange/harvest/oai-response.ts';
import { dateRange, parseRequest } from '../../../electron/exchange/serving/oai/request.ts';
import { readToken, recordsToken } from '../../../electron/exchange/serving/oai/resumption.ts';
import { commentsIn } from '../../../electron/documents/postscript/comments.ts';
import { parseLogLine } from '../../../electron/crawl/folder/log-line.ts';
import { SearchIndex } from '../../../electron/search/tables/search-index.ts';
import { snippetOf } from '../../../electron/search/snippet.ts';
import { TextIndex } from '../../../electron/search/tables/text-index.ts';
import { Searcher } from '../../../electron/search/searcher.ts';
import { postScript, show } from '../../harness/documents.ts';
import { ARCHIVE_PARSERS } from './archive-parsers.js';
import { DOCUMENT_PARSERS } from './document-parsers.js';
import { WEB_PARSERS } from './web-parsers.js';

const cache = new Database(':memory:', 0);
cache.exec(SearchIndex.schema + TextIndex.schema);
const findElement = (name) => ['title', 'text'].find((known) => known === name);
const searcher = new Searcher(new SearchIndex(cache), new TextIndex(cache), () => findElement);

export const PARSERS = {
  ...WEB_PARSERS,
  ...DOCUMENT_PARSERS,
  ...ARCHIVE_PARSERS,
  postScript: {
    samples: [postScript([show('Tides', 12, 72, 700)], '%%Title: (On \\(Tides\\))\n%%+ more\n%%Pages: (atend)\n')],
    read: commentsIn,
  },
  crawlLog: {
    samples: [
      '2026-05-04T09:12:45.120Z   200  5120 https://example.org/a LE https://example.org/ text/html; charset=x #001 20260504091245101+19 sha256:9f https://example.org/ 3t,err=x',
      '20040605100000123 -9998 - dns:example.org P - no-type #42 - - -',
    ],
    read: (bytes) => bytes.toString().split('\n').map(parseLogLine),
  },
  oaiRequest: {
    samples: [
      'verb=ListRecords&metadataPrefix=oai_dc&from=2004-06-05T10:00:00Z&until=2005-01-01T00:00:00Z&set=seed:example.org',
      'verb=GetRecord&metadataPrefix=mods&identifier=oai:example.org:0123abcd',
    ],
    read: (bytes) => dateRange(parseRequest(new URLSearchParams(bytes.toString())).given),
  },
  oaiToken: {
    samples: [
      {
        inner: '{"cursor":100,"size":250,"after":100,"prefix":"oai_dc","from":0,"until":1700000000000,"set":"a"}',
        wrap: (token) => Buffer.from(token.toString('base64url')),
      },
    ],
    read: (bytes) => readToken(bytes.toString(), recordsToken),
  },
  oaiReply: {
    samples: [
      `<?xml version="1.0"?><OAI-PMH><responseDate>2004-06-05T10:00:00</responseDate><ListRecords><record><header status="new">
<identifier>oai:a:1</identifier></header><metadata><oai_dc:dc><dc:title>Ebb &amp; <![CDATA[flow]]></dc:title><dc:date>2004-06</dc:date>
<dc:identifier>http://example.org/a.pdf</dc:identifier><dc:format>application/pdf</dc:format></oai_dc:dc></metadata></record>
<resumptionToken completeListSize="20">next</resumptionToken></ListRecords></OAI-PMH>`,
    ],
    read(bytes) {
      const reply = parseOaiResponse(bytes, 'ListRecords');
      for (const { metadata } of reply ? recordsOf(reply) : []) if (metadata) crosswalk(metadata);
    },
  },
  query: {
    samples: ['the (solar OR "sun spot"*) AND title:wind -text:(flare NOT café) magneto* 観測 http://a.b/(c)'],
    read(bytes) {
      // A longer one is refused unread.
      const text = bytes.toString().slice(0, 2000);
      const { matcher } = searcher.find({ text, facets: [] });
      const wanted = matcher.wanted.flatMap((phrase) => phrase.wanted);
      snippetOf([bytes.toString()], wanted);
    },
  },
};
