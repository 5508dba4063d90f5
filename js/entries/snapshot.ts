// The bundle that copies the page without what is private in it.
// oxlint-disable no-unassigned-import -- their selectors name the words that a snapshot must keep
import '../act';
import '../read';
import { type Dispatch, dispatcher } from '../dispatch';
import { snapshot } from '../snapshot/copy';

export const dispatch: Dispatch = dispatcher({ snapshot });
