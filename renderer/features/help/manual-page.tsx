import '../../ui/listing.css';
import Markdown from 'markdown-to-jsx/react';
import { type ComponentProps, useEffect, useMemo, useRef } from 'react';
import { useLoaded } from '../../ui/queries.ts';
import { headingId, loadPage, type Place, pictureAt, placeOf } from './manual-files.ts';

export default function ManualPage({ place, onGo }: { place: Place; onGo: (place: Place) => void }) {
  const { page, heading } = place;
  const text = useLoaded('manual', page, () => loadPage(page)).value;
  const article = useRef<HTMLElement>(null);
  const options = useMemo(() => {
    function Link({ href = '', children }: ComponentProps<'a'>) {
      const target = placeOf(href, page);
      // The window can open nothing but the manual's own pages.
      if (!target) return children;
      return (
        <a
          href={href}
          onClick={(event) => {
            event.preventDefault();
            onGo(target);
          }}
        >
          {children}
        </a>
      );
    }
    function Picture({ src = '', alt }: ComponentProps<'img'>) {
      return <img src={pictureAt(src, page)} alt={alt} width={1280} height={720} />;
    }
    const overrides = { a: Link, img: Picture, table: { props: { className: 'listing' } } };
    return { slugify: headingId, disableParsingRawHTML: true, overrides };
  }, [page, onGo]);

  useEffect(() => {
    const own = article.current;
    const wanted = heading ? own?.querySelector(`[id="${CSS.escape(heading)}"]`) : undefined;
    if (wanted) wanted.scrollIntoView();
    else own?.scrollTo(0, 0);
    own?.focus();
  }, [text, heading]);

  return (
    <article ref={article} className="manual" aria-label="Page of the manual" tabIndex={0}>
      <Markdown options={options}>{text ?? ''}</Markdown>
    </article>
  );
}
