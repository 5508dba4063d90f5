import type { ListView, WindowView } from '../types';
import { readList } from './list';
import { readWindow } from './window';

/** @deprecated Only the released `Page.Glance` calls this. Use `readWindow` and `readList`. */
export function glance(): { window: WindowView; list?: ListView } {
  const window = readWindow();
  return { window, list: window.state === 'ready' ? readList() : undefined };
}
