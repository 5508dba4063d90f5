// The page functions that only look.
export { checkSelectors } from './check';
export { readConversation } from './conversation';
export { extract } from './extract';
export { glance } from './glance';
export { readList } from './list';
export { readWindow } from './window';
