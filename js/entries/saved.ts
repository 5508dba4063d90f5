// The bundle that shows a saved page in a blank tab.
import { type Dispatch, dispatcher } from '../dispatch';
import { load } from '../saved/load';

export const dispatch: Dispatch = dispatcher({ load });
