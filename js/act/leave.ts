import { Failure } from '../dispatch';
import { one } from '../selector';
import { actions } from '../selectors/actions';

/** Leaving a chat loses the files that wait in its preview. */
export function mayLeaveChat(): void {
  if (one(actions.caption)) throw new Failure('moved', 'the user has attached a file');
}
