import type { Ranked } from '../../../shared/survey/ranking.ts';
import { readableUrl } from '../../../shared/url/readable.ts';

interface Props {
  pages: Ranked[];
  ticked: Set<string>;
  inSheet: Set<string>;
  onTick: (url: string, isTicked: boolean) => void;
}

export function SuggestionList({ pages, ticked, inSheet, onTick }: Props) {
  return (
    <ul aria-label="Suggested pages">
      {pages.map(({ url, title, level, wanted, unwanted }) => (
        <li key={url}>
          <label className="row">
            <input
              type="checkbox"
              checked={ticked.has(url) || inSheet.has(url)}
              disabled={inSheet.has(url)}
              onChange={(event) => onTick(url, event.target.checked)}
            />
            <span className="page" title={url}>
              <span className="clip">{title || 'Untitled'}</span>
              <span className="clip muted">{readableUrl(url)}</span>
            </span>
            <span className="terms">
              {wanted.map((term) => (
                <span key={term} className="badge complete">
                  + {term}
                </span>
              ))}
              {unwanted.map((term) => (
                <span key={term} className="badge failed">
                  − {term}
                </span>
              ))}
              {inSheet.has(url) && <span className="badge">In the sheet</span>}
            </span>
            <span className="muted">Level {level}</span>
          </label>
        </li>
      ))}
    </ul>
  );
}
