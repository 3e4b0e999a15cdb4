import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dashAddresses, MAX_SEGMENTS, narrowDash } from './dash.ts';
import { hlsAddresses, narrowHls } from './hls.ts';

const dash = (sets) => `<MPD mediaPresentationDuration="PT9S"><BaseURL>m/</BaseURL><Period>${sets}</Period></MPD>`;
const segments = (manifest) =>
  dashAddresses(manifest, 'http://a.org/').map((url) => url.replace('http://a.org/m/', ''));

test('HLS: the best variant up to Full HD, with its own sound', () => {
  const master = `#EXTM3U
#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID="lo",URI="lo.m3u8"
#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID="hi",URI="hi.m3u8"
#EXT-X-STREAM-INF:AVERAGE-BANDWIDTH=99,BANDWIDTH=1,RESOLUTION=640x360,AUDIO="lo"
360.m3u8
#EXT-X-STREAM-INF:BANDWIDTH=5,CODECS="a,b",RESOLUTION=1920x1080,AUDIO="hi"

1080.m3u8
#EXT-X-STREAM-INF:BANDWIDTH=9,RESOLUTION=3840x2160,AUDIO="hi"
2160.m3u8`;
  expect(hlsAddresses(master)).toEqual(['hi.m3u8', '1080.m3u8']);
  expect(
    hlsAddresses('#EXTM3U\r\n#EXT-X-KEY:METHOD=AES-128,URI="k"\r\n#EXT-X-MAP:URI="i"\r\n#EXTINF:4,\r\n1.ts\r\n'),
  ).toEqual(['k', 'i', '1.ts']);
});

test('players are offered exactly what is captured', () => {
  const offers = fc.array(fc.tuple(fc.nat({ max: 3000 }), fc.nat()), { minLength: 1 });
  fc.assert(
    fc.property(offers, (all) => {
      const hls = `#EXTM3U\n${all.map(([height, rate], at) => `#EXT-X-STREAM-INF:BANDWIDTH=${rate},RESOLUTION=1x${height}\nv${at}`).join('\n')}`;
      expect(narrowHls(hls).match(/^v\d+/gm)).toEqual(hlsAddresses(hls));
      const each = all.map(
        ([height, rate], at) =>
          `<Representation height="${height}" bandwidth="${rate}"><BaseURL>v${at}</BaseURL></Representation>`,
      );
      const mpd = dash(`<AdaptationSet>${each.join('')}</AdaptationSet>`);
      expect(narrowDash(mpd).match(/v\d+/g)).toEqual(segments(mpd));
    }),
  );
});

test.each([
  [
    '<SegmentTemplate initialization="$RepresentationID$.i" media="$Number%03d$.s" duration="4" startNumber="0"/><Representation id="v"/>',
    ['v.i', '000.s', '001.s', '002.s'],
  ],
  [
    '<Representation><SegmentTemplate media="$Time$" timescale="10"><SegmentTimeline><S t="5" d="20" r="1"/><S d="30" r="-1"/></SegmentTimeline></SegmentTemplate></Representation>',
    ['5', '25', '45', '75'],
  ],
  [
    '<Representation><SegmentList><Initialization sourceURL="i"/><SegmentURL media="a"/></SegmentList></Representation>',
    ['i', 'a'],
  ],
])('DASH: %s', (set, expected) => expect(segments(dash(`<AdaptationSet>${set}</AdaptationSet>`))).toEqual(expected));

test('DASH: a manifest of endless segments stops at the limit', () => {
  const endless = '<AdaptationSet><SegmentTemplate media="$Number$" duration="0"/><Representation/></AdaptationSet>';
  expect(segments(dash(endless))).toHaveLength(MAX_SEGMENTS);
});
