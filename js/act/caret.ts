/** Focuses a text box, and selects all of its text or puts the caret at its end. */
export function select(element: HTMLElement, what: 'all' | 'end'): void {
  element.focus({ preventScroll: true });
  if (element instanceof HTMLInputElement) return element.setSelectionRange(what === 'all' ? 0 : element.value.length, element.value.length);
  // A box can have the focus while the caret is elsewhere, and selectAll would then take the whole page.
  getSelection()?.selectAllChildren(element.lastElementChild ?? element);
  getSelection()?.collapseToEnd();
  if (what === 'all') document.execCommand('selectAll');
  // The editor would otherwise learn of this only after a paste that follows at once.
  document.dispatchEvent(new Event('selectionchange'));
}
