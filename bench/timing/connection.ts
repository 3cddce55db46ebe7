// Sequential remote method calls over any message transport.

import { getErrorMessage } from "../../src/validation/errors.js";

export type Request = { method: string; args: unknown[] };
export type Reply = { result: unknown } | { error: string };
type Exchange = (request: Request) => Promise<Reply>;
type Method<Member> = Extract<Member, (...args: never[]) => unknown>;

export interface Connection<Api> {
  call<Name extends keyof Api & string>(
    method: Name,
    ...args: Parameters<Method<Api[Name]>>
  ): Promise<Awaited<ReturnType<Method<Api[Name]>>>>;
  /** Resolves once the other side has exited, if the platform reports that. */
  close(): Promise<void>;
}

/** The client side. `exchange` sends a request and resolves to its reply. */
export function createConnection<Api>(exchange: Exchange, close: () => Promise<void>): Connection<Api> {
  const call: Connection<Api>["call"] = async (method, ...args) => {
    const reply = await exchange({ method, args });
    if ("error" in reply) throw new Error(reply.error);
    return reply.result as never;
  };
  return { call, close };
}

/** The server side. An exception becomes an error reply. */
export async function dispatchRequest(api: object, { method, args }: Request): Promise<Reply> {
  try {
    return { result: await Reflect.apply(Reflect.get(api, method), api, args) };
  } catch (error) {
    return { error: getErrorMessage(error) };
  }
}
