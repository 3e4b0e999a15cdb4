/** Nobody watches the page load, so it is not laid out and painted again for each piece that arrives. */
export function holdRenderingWhileParsing(): void {
  if (globalThis.top !== globalThis.window) return;
  const observer = new MutationObserver(() => {
    if (!document.head) return;
    observer.disconnect();
    // The link waits for an element that never comes, so it blocks rendering until the parser is done.
    const block = Object.assign(document.createElement('link'), {
      rel: 'expect',
      href: '#stillweb-end',
      blocking: 'render',
    });
    document.head.append(block);
    document.addEventListener('readystatechange', () => block.remove(), { once: true });
  });
  observer.observe(document, { childList: true, subtree: true });
}
