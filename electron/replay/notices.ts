// Builds the pages that replay shows for a missing or lost capture, or for a file that it cannot display.
import { formatBytes } from '../../shared/quantities.ts';
import type { Capture } from '../archive/capture.ts';
import { escapeHtml } from '../markup/html.ts';

function notice(heading: string, url: string, advice: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>${heading}</title>
<style>
  html { color-scheme: light dark; font: 14px/1.5 system-ui, sans-serif }
  body { max-width: 34rem; margin: 20vh auto 0; padding: 0 1.5rem }
  h1 { font-size: 1.25rem }
  code { display: block; padding: 0.5rem 0.75rem; border-radius: 6px; background: #8882; overflow-wrap: anywhere }
</style>
<h1>${heading}</h1><code>${escapeHtml(url)}</code><p>${escapeHtml(advice)}</p>`;
}

export function missingNotice(url: string): string {
  const advice = 'This address was not captured. It may lie outside the scope or beyond the depth of its seed.';
  return notice('Not in this archive', url, advice);
}

export function failureNotice(url: string, cause: string): string {
  return notice('This page could not be recorded', url, cause);
}

export function lossNotice(url: string, cause: string): string {
  return notice('This version cannot be shown', url, `It was captured, but ${cause}`);
}

export function unloadedNotice(url: string, cause: string): string {
  return notice('This page could not be loaded', url, cause);
}

export function fileNotice({ url, mime, size }: Capture): string {
  const advice = `It is in the archive (${mime}, ${formatBytes(size)}). Choose “Save a copy” above to open it in another program.`;
  return notice('This is a file, not a page', url, advice);
}

export function unreadablePictureNotice(url: string): string {
  const advice =
    'It is damaged, very large, or a rare kind of TIFF. Choose “Save a copy” above to open it in another program.';
  return notice('This picture cannot be shown', url, advice);
}

export function otherSchemeNotice(url: string): string {
  return notice(
    'This is not a web page',
    url,
    'The site redirected to this address, which another program would open.',
  );
}
