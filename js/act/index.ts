// The page functions that prepare for Go's input, or scroll.
export { claimDialogs, countOurDialogs, releaseDialogs } from './dialog-claim';
export { recipientNames } from './dialog-controls';
export { expectErase, expectText, focusEditor, paste, readActivity, readComposer, readEditor, selectEverything, writingIn } from './editor';
export { nextFrame } from './frame';
export { readInfo, scrollMembers } from './group';
export { takeVerdict } from './guard';
export { holdMedia, readBlob, releaseBlob } from './media';
export { openChatById } from './open';
export { openChatIds, pinChat } from './pin';
export { aim, bringIntoView, expectEscape, isPresent, pointAt } from './pointer';
export { claimPreview } from './preview';
export { scrollToEmoji } from './reactions';
export { readPinned, scrollConversation, scrollList, setScrollRoom } from './rows';
export { endSwitch, releaseKeys } from './switching';
export { countUserInput, returnFocus, userWroteInOpenChat, watchUser, yieldToUser } from './user';
