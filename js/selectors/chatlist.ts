import { selectors } from '../selector';

export const pane = '#pane-side';

export const chatlist = selectors('chatlist', {
  scroller: { css: [pane], when: 'ready' },
  row: { css: ['[role="grid"] > [role="row"]', '[role="listitem"]'], when: 'listed', within: pane },
  /** What a row leaves behind when `row` no longer matches it. */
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
  unread: {
    css: [
      '[data-testid="icon-unread-count"]',
      // An empty label is a chat marked unread, but in the newer markup it can be a pin.
      '[aria-colindex="1"] span[aria-label]:not([data-icon], :has(svg), [data-testid^="cell-frame"] :empty)',
    ],
    within: pane,
  },
  avatar: { css: ['img:not(.emoji, [title] *), image'], within: pane },
  /** A photo, or the icon that stands in for one. */
  portrait: { css: ['img:not(.emoji, [title] *), svg:not([title] *, [aria-colindex] *)'], within: pane },
  selected: { css: ['[aria-selected="true"]'], within: pane },
  filterTab: { css: ['#side [role="tablist"] [role="tab"]', '#side button[aria-pressed]'] },
  filterOn: { css: ['[aria-pressed="true"], [aria-selected="true"]'], within: '#side' },
  /** The buttons above the list: locked chats and archived chats. */
  folder: { css: [`${pane} > :is(button, [role="button"]), ${pane} > div > button`] },
  archivedDrawer: { css: ['[data-testid="archived-chatlist"]'] },
  /** The first row of any drawer. Without a test id, the archive is the one that covers the list and has previews. */
  drawerRow: { css: [`[role="listitem"][style*="translateY"]:first-child:not(${pane} *)`] },
});

export const archiveIcon = /archive/;

export const rowCountAttribute = 'aria-rowcount';
