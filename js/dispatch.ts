/** Why a page function could not do its job. Go decides what follows. */
export type Tag =
  /** Markup that should be there is not understood. The detail names the selector entry. */
  | 'outdated'
  /** The thing asked for is not on the page now. */
  | 'absent'
  /** Something else is in front of it. */
  | 'covered'
  /** The open chat or its text is no longer what the caller saw. */
  | 'moved'
  /** The user is typing, so the focus must not be moved. */
  | 'typing'
  /** The window draws no frames. */
  | 'hidden';

export class Failure extends Error {
  constructor(
    readonly tag: Tag,
    detail: string,
  ) {
    super(detail);
  }
}

export type Dispatch = (name: string, argument: unknown) => Promise<string>;

/** Makes a bundle's one export. Results travel as JSON text, which CDP carries faster than objects. */
export function dispatcher(functions: Record<string, (argument: never) => unknown>): Dispatch {
  return async (name, argument) => {
    const run = functions[name];
    if (!run) throw new Error(`the bundle has no function ${name}`);
    try {
      return JSON.stringify({ value: await run(argument as never) });
    } catch (error) {
      if (error instanceof Failure) return JSON.stringify({ failure: { tag: error.tag, detail: error.message } });
      throw error;
    }
  };
}
