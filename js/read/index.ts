// The page functions that only look.
export { readConversation } from './conversation';
export { extract } from './extract';
export { readList } from './list';
export { readWindow } from './window';
