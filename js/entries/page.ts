// The bundle for the isolated world.
import * as acting from '../act';
import { type Dispatch, dispatcher } from '../dispatch';
import * as reading from '../read';

export const dispatch: Dispatch = dispatcher({ ...reading, ...acting });
