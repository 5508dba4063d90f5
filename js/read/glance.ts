import type { ListView, WindowView } from '../types';
import { readList } from './list';
import { readWindow } from './window';

/** The window and, once it is ready, its side pane, for the price of one call. */
export function glance(): { window: WindowView; list?: ListView } {
  const window = readWindow();
  return { window, list: window.state === 'ready' ? readList() : undefined };
}
