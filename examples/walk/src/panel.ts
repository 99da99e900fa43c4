export function element(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

/** Fills a definition list. */
export function showRows(id: string, rows: [term: string, text: string][]): void {
  const cell = (tag: string, textContent: string): Node => Object.assign(document.createElement(tag), { textContent });
  element(id).replaceChildren(...rows.flatMap(([term, text]) => [cell('dt', term), cell('dd', text)]));
}
