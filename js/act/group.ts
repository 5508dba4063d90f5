import { readChatRow } from '../read/chatrow';
import { openChatId } from '../read/elements';
import { labelOf, typedText } from '../read/text';
import { all, closest, one, outdated } from '../selector';
import { groupChatId } from '../selectors/conversation';
import { info, phoneNumber } from '../selectors/info';
import { window } from '../selectors/window';
import { present } from './find';
import { nextFrame } from './frame';
import { pinnedPanel } from './pin';

export interface InfoView {
  group: boolean;
  description: string | null;
}

export interface MemberRow {
  offset: number;
  height: number;
  /** Null for a heading. */
  name: string | null;
  number: string | null;
  admin: boolean;
}

export interface MembersView {
  rows: MemberRow[];
  extent: number;
  /** The rows are from the dialog with all members, not from the drawer with the first few. */
  whole: boolean;
}

export function readInfo(): InfoView {
  pinnedPanel();
  const drawer = present(info.drawer);
  const group = one(info.groupBody, drawer) !== null || groupChatId.test(openChatId() ?? '');
  const description = one(info.description, drawer);
  return { group, description: group && description ? typedText(description) : null };
}

function readMember(element: HTMLElement): MemberRow {
  // A member's row is a chat's, with the mark of an admin in place of the time.
  const { kind, offset, height, name, time } = readChatRow(element);
  const admin = one(info.admin, element) !== null || time !== null;
  if (kind !== 'chat') return { offset, height, name: null, number: null, admin: false };
  // Somebody who is not a contact has a name and a number, in either order, or only the number.
  const beside = labelOf(one(info.beside, element));
  return phoneNumber.test(name) ? { offset, height, name: beside ?? name, number: name, admin } : { offset, height, name, number: beside, admin };
}

/** Brings the row at `offset` to the top, and reports the rows around it. */
export async function scrollMembers({ offset }: { offset: number }): Promise<MembersView> {
  pinnedPanel();
  const list = present(info.members);
  let scroller = list;
  while (scroller.parentElement && !/auto|scroll/.test(getComputedStyle(scroller).overflowY)) scroller = scroller.parentElement;
  scroller.scrollTop += list.getBoundingClientRect().top - scroller.getBoundingClientRect().top + offset;
  await nextFrame();
  const rows = all(info.member, list).map(readMember).toSorted((a, b) => a.offset - b.offset);
  if (rows.length > 0 && rows.every(({ name }) => name === null)) throw outdated(info.member);
  return { rows, extent: list.offsetHeight, whole: closest(window.dialog, list) !== null };
}
