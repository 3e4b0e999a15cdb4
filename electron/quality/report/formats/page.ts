// Gives the parts of a report's page, which loads and runs nothing.
import { escapeHtml } from '../../../markup/html.ts';

const STYLE = `
  html { color-scheme: light dark; font: 13px/1.45 system-ui, sans-serif }
  body { max-width: 1280px; margin: 2rem auto; padding: 0 1.5rem }
  h2 { margin: 2rem 0 0.5rem; font-size: 16px }
  a { color: light-dark(#17675f, #6cc9bd) }
  table { width: 100%; margin: 0.5rem 0; border-collapse: collapse; font-variant-numeric: tabular-nums }
  th, td { padding: 3px 8px; border-bottom: 1px solid #8884; text-align: right; white-space: nowrap }
  tr > :first-child { width: 100%; min-width: 12rem; text-align: left; white-space: normal; overflow-wrap: anywhere }
  summary { padding: 4px 0; cursor: pointer; overflow-wrap: anywhere }
  details > div { margin: 0 0 1.5rem 1rem }
  .beside { display: grid; grid-template-columns: repeat(auto-fit, minmax(320px, 1fr)); gap: 0 2rem; align-items: start }
  .warning { color: light-dark(#7d5200, #ecc06a) }
  figure { margin: 0 }
  text { fill: currentColor; font-size: 11px }
  .grid { stroke: #8884 }
  .quota { stroke: #c8641b; stroke-dasharray: 5 3 }
  .mark { fill: #2a9186; fill-opacity: 0.75 }
  .over { fill: #c8641b }`;

export function pageOpening(name: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <title>Report: ${escapeHtml(name)}</title><style>${STYLE}</style><h1>${escapeHtml(name)}</h1>`;
}

/** The cells are markup. */
export function htmlTable(headings: string[], rows: string[][]): string {
  const row = (tag: string, cells: string[]) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
  return `<table>${row('th', headings)}${rows.map((cells) => row('td', cells)).join('\n')}</table>`;
}
