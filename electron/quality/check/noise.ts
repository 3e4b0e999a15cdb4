// Recognizes requests that no reader misses: trackers, beacons, advertisements and the browser's icons.
import { getDomain } from 'tldts';

const words = (text: string) => text.trim().split(/\s+/);

/** These registered domains only count, watch or advertise. */
const TRACKING_DOMAINS = new Set(
  words(`
    2mdn.net 2o7.net addthis.com adnxs.com adobedtm.com adroll.com adsafeprotected.com adsrvr.org
    amazon-adsystem.com amplitude.com bluekai.com bugsnag.com casalemedia.com chartbeat.com chartbeat.net clarity.ms
    cloudflareinsights.com crazyegg.com criteo.com criteo.net demdex.net doubleclick.net doubleverify.com
    everesttech.net foresee.com fullstory.com getclicky.com go-mpulse.net goatcounter.com google-analytics.com
    googleadservices.com googlesyndication.com googletagmanager.com googletagservices.com heapanalytics.com
    histats.com hotjar.com hotjar.io hs-analytics.net imrworldwide.com ioam.de krxd.net matomo.cloud mixpanel.com
    moatads.com mouseflow.com newrelic.com nr-data.net omtrdc.net openx.net outbrain.com parsely.com plausible.io
    pubmatic.com quantcount.com quantserve.com rubiconproject.com scorecardresearch.com segment.com segment.io
    sentry-cdn.com sentry.io sharethis.com siteimproveanalytics.com siteimproveanalytics.io statcounter.com
    taboola.com usefathom.com webtrendslive.com xiti.com ads-twitter.com`),
);

/** These are the tracking hosts of domains that also serve content. */
const TRACKING_HOSTS = new Set(
  words(`
    bat.bing.com connect.facebook.net ct.pinterest.com dap.digitalgov.gov mc.yandex.ru pixel.wp.com
    px.ads.linkedin.com snap.licdn.com stats.wp.com analytics.google.com analytics.tiktok.com analytics.twitter.com`),
);

/** A path that ends like this reports a visit, on any host. */
const REPORTING = new RegExp(
  `/_*(?:${words(`
    analytics beacons? collect csp-reports? gen_?204 generate_204 heartbeat impressions? matomo pageviews? ping piwik
    rum telemetry tr tracker tracking utm`).join('|')})(?:\\.(?:gif|php|js|aspx?))?/?$`,
  'i',
);
/** These are also the names of pictures and songs, and so count only with something to report. */
const REPORTING_WITH_QUERY = /\/_*(?:pixel|track|hit|log|count(?:er)?|1x1|[a-z])\.gif$|\/_*(?:pixel|track|hit|log)$/i;
const OF_THE_BROWSER =
  /\/(?:favicon[\w.-]*\.(?:ico|png|svg)|apple-touch-icon[\w.-]*\.png|browserconfig\.xml|robots\.txt)$|\.(?:js|css)\.map$|^\/cdn-cgi\//i;

/** Tells whether the lack of this part of a page is no fault. It does not apply to pages themselves. */
export function isNoise(url: string): boolean {
  const parsed = URL.parse(url);
  if (!parsed) return false;
  const { hostname, pathname, search } = parsed;
  if (TRACKING_HOSTS.has(hostname) || TRACKING_DOMAINS.has(getDomain(hostname) ?? '')) return true;
  return (
    OF_THE_BROWSER.test(pathname) || REPORTING.test(pathname) || (search !== '' && REPORTING_WITH_QUERY.test(pathname))
  );
}
