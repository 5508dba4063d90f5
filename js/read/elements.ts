// Gives js/act/ the elements that the readers find.
export { messageRows } from './conversation';
export { findIcon, iconName } from './icons';
export { listRows } from './list';
export { mainPanel, messageScroller, openChatId, openChatTitle } from './panel';
export { archivedEntry, archivedRailButton, chatsRailButton, filterTabs, listMenuButton, listScroller, searchBox } from './side';
export { editorText } from './editor-text';
export { textOf } from './text';
