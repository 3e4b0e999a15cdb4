// Says which browser on which system makes the requests, in the words that this browser would use itself.
import { execFile, execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { VERSION } from '../../installation.ts';
import { findBrowser } from '../browser/find-browser.ts';

export interface Identity {
  userAgent: string;
  /** This is Chromium's major version. */
  version: number;
  brands: { brand: string; version: string }[];
  platform: string;
  languages: string[];
}

/** A survey or a harvest needs no browser, and names this one if there is none. */
const FALLBACK_VERSION = 156;
const VERSION_TIMEOUT_MS = 5000;
const FULL_VERSION = /\b(\d{3,})\.\d+\.\d+\.\d+\b/;
const LINUX = { platform: 'Linux', system: 'X11; Linux x86_64' };
/** Chromium has frozen these texts, whatever the system's release and processor. */
const SYSTEMS: Partial<Record<NodeJS.Platform, typeof LINUX>> = {
  win32: { platform: 'Windows', system: 'Windows NT 10.0; Win64; x64' },
  darwin: { platform: 'macOS', system: 'Macintosh; Intel Mac OS X 10_15_7' },
};
const GREASE_MARKS = ' (:-./);=?_';
const GREASE_VERSIONS = ['8', '99', '24'];
/** Gives the place of each of three brands, by the version. */
const BRAND_PLACES = ['012', '021', '102', '120', '201', '210'];

/** Chromium adds a made-up brand, and derives its spelling and the order of the list from its version. */
function brandsOf(version: number, vendor: string | undefined): Identity['brands'] {
  const mark = (at: number) => GREASE_MARKS.charAt(at % GREASE_MARKS.length);
  const madeUp = {
    brand: `Not${mark(version)}A${mark(version + 1)}Brand`,
    version: GREASE_VERSIONS[version % 3] ?? '',
  };
  const real = ['Chromium', ...(vendor ? [vendor] : [])].map((brand) => ({ brand, version: String(version) }));
  const places = (vendor ? BRAND_PLACES[version % 6] : ['01', '10'][version % 2]) ?? '';
  return [madeUp, ...real]
    .map((entry, at) => ({ entry, place: Number(places[at]) }))
    .sort((one, other) => one.place - other.place)
    .map(({ entry }) => entry);
}

function languagesOf(locale: string): string[] {
  const [tag, language = 'en'] = locale.match(/^(?!und)([a-z]{2,3})(?:-[A-Z]{2})?\b/) ?? [];
  const english = language === 'en' && tag && tag !== 'en' ? ['en'] : ['en-US', 'en'];
  return [...new Set([...(tag && tag !== 'en' ? [tag, language] : []), ...english])];
}

/** `product` names the browser and its version, as in "Google Chrome 156.0.8078.159". */
export function identityOf(product: string, os: NodeJS.Platform, locale: string): Identity {
  const version = Number(product.match(FULL_VERSION)?.[1] ?? FALLBACK_VERSION);
  const vendor = product.match(/Google.Chrome|Microsoft.Edge/)?.[0].replace(/\W/, ' ');
  const { platform, system } = SYSTEMS[os] ?? LINUX;
  const edge = vendor === 'Microsoft Edge' ? ` Edg/${version}.0.0.0` : '';
  const browser = `AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${version}.0.0.0 Safari/537.36${edge}`;
  const userAgent = `Mozilla/5.0 (${system}) ${browser} Stillweb/${VERSION}`;
  return { userAgent, version, brands: brandsOf(version, vendor), platform, languages: languagesOf(locale) };
}

/** Returns an empty text if no browser is found, or if it does not tell its version. */
function installedProduct(): string {
  if (process.versions.chrome) return `Chromium ${process.versions.chrome}`;
  try {
    const path = findBrowser('capture');
    // On Windows the option opens a window, but a folder beside the program is named after the version.
    if (process.platform === 'win32') return [path, ...readdirSync(dirname(path))].join(' ');
    return execFileSync(path, ['--version'], {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
      timeout: VERSION_TIMEOUT_MS,
    });
  } catch {
    return '';
  }
}

let own: Identity | undefined;

function identityHere(product: string): Identity {
  return identityOf(product, process.platform, Intl.DateTimeFormat().resolvedOptions().locale);
}

/** Asks the browser for its version while a command loads, so that its first request need not wait for that. */
export function askVersionEarly(): void {
  if (process.platform === 'win32') return;
  try {
    execFile(findBrowser('capture'), ['--version'], { timeout: VERSION_TIMEOUT_MS }, (error, product) => {
      if (!error) own ??= identityHere(product);
    });
  } catch {
    // The capture itself says that there is no browser.
  }
}

export function ownIdentity(): Identity {
  own ??= identityHere(installedProduct());
  return own;
}

/** Returns the parameters of `Emulation.setUserAgentOverride` that make a tab agree with plain requests. */
export function userAgentOverride(): Record<string, unknown> {
  const { userAgent, brands, platform, languages } = ownIdentity();
  const userAgentMetadata = { brands, platform, platformVersion: '', architecture: '', model: '', mobile: false };
  // An override moves Accept-Language from its usual place, so Chromium's default gets none.
  const acceptLanguage = languages[0] === 'en-US' ? undefined : languages.join(',');
  return { userAgent, acceptLanguage, userAgentMetadata };
}
