import { selectors } from '../selector';

export const pane = '#pane-side';

export const chatlist = selectors('chatlist', {
  scroller: { css: [pane], when: 'ready' },
  row: { css: ['[role="grid"] > [role="row"]', '[role="listitem"]'], when: 'listed', within: pane },
  /** This shows that there are rows even when `row` no longer matches them. */
  rowTrace: { css: ['[style*="translateY"], span[title][dir], [aria-colindex]'], within: pane },
  grid: { css: ['[aria-rowcount]'], within: pane },
  name: {
    css: ['[data-testid="cell-frame-title"] span[title]', '[aria-colindex="2"] span[title]'],
    when: 'listed',
    within: pane,
  },
  /** The first one in a row is the community's name, unless it is the chat's own. */
  anyName: { css: ['span[title][dir]'], within: pane },
  time: {
    css: [
      '[data-testid="cell-frame-primary-detail"]',
      '[aria-colindex="2"] > div + div:not([role]), span[title][dir] + div:not([role])',
    ],
    when: 'listed',
    within: pane,
  },
  preview: { css: ['[data-testid="last-msg-status"]', 'span[title]:not([dir])'], within: pane },
  /** A draft stands in the preview's place, after the label "Draft:". Neither has a title. */
  draft: { css: ['span:not([title], [title] *, [dir]) + span[dir]:not([title])'], within: pane },
  unread: {
    css: [
      '[data-testid="icon-unread-count"]',
      // An empty label is a chat marked unread, but in the newer markup it can be a pin.
      '[aria-colindex="1"] span[aria-label]:not([data-icon], :has(svg), [data-testid^="cell-frame"] :empty)',
    ],
    within: pane,
  },
  avatar: { css: ['img:not(.emoji, [title] *), image'], within: pane },
  /** This is the photo, or the icon that a chat without one has. */
  portrait: { css: ['img:not(.emoji, [title] *), svg:not([title] *, [aria-colindex] *)'], within: pane },
  /** A chat's row has this, and a contact's or a member's does not. */
  selectable: { css: ['[aria-selected]'], within: pane },
  selected: { css: ['[aria-selected="true"]'], within: pane },
  filterTab: { css: ['#side [role="tablist"] [role="tab"]', '#side button[aria-pressed]'] },
  filterOn: { css: ['[aria-pressed="true"], [aria-selected="true"]'], within: '#side' },
  /** These are the buttons above the list, for locked and for archived chats. */
  folder: { css: [`${pane} > :is(button, [role="button"]), ${pane} > div > button`] },
  /** These are the icons at the window's edge. The Windows app has the archived chats among them. */
  railButton: { css: ['header[data-tab="2"] button[aria-pressed]'] },
  /** This link takes the list's place when every chat is archived. */
  allArchived: { css: [`${pane}:not(:has([aria-rowcount], [role="grid"], [role="listitem"])) > div [role="button"]:not(a)`] },
  /** The menu in this header leads to the archived chats when "Keep chats archived" is off. */
  header: { css: ['[data-testid="chatlist-header"]', 'header:has(+ #side)'] },
  archivedDrawer: { css: ['[data-testid="archived-chatlist"]'] },
  noArchivedChats: { css: ['div:has(> div > [data-icon="archived-filled"])'] },
  sliding: { css: ['[style*="translateX("][style*="%)"]:not([style*="translateX(0%)"])'] },
  /** This is the first row of any drawer. The older markup does not say which drawer holds the archived chats. */
  drawerRow: { css: [`[role="listitem"][style*="translateY"]:first-child:not(${pane} *)`] },
});

export const archiveIcon = /archive/;
export const chatsIcon = /^(wds-ic-)?chat(-filled)?(-refreshed)?$/;
/** The menu of a chat's row has these. Its "Archive chat" has the same icon as "Archived" in the list's menu. */
export const rowMenuIcons = ['ic-push-pin', 'wds-ic-push-pin-slash', 'ic-delete'];
export const listMenuIcon = /^(ic-more-vert|more-refreshed|menu)$/;

export const rowCountAttribute = 'aria-rowcount';
