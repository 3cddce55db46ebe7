// Parses the URL's boolean query parameters.

interface BooleanParam {
  value: boolean;
  /** Empty unless the parameter's value is unknown. */
  notice: string;
}

/** An unknown value is treated as an absent `key`. `defaultDescription` describes that default in the notice. */
function readBooleanParam(
  query: URLSearchParams,
  key: string,
  values: { on: string[]; off: string[] },
  defaultDescription: string,
): BooleanParam {
  const text = query.get(key)?.toLowerCase();
  const isKnown = text === undefined || [...values.on, ...values.off].includes(text);
  const notice = `This link’s “${key}” is neither ${values.on[0]} nor ${values.off[0]}, so ${defaultDescription}.`;
  return { value: text !== undefined && values.on.includes(text), notice: isKnown ? "" : notice };
}

export const readMisere = (query: URLSearchParams): BooleanParam =>
  readBooleanParam(query, "misere", { on: ["1", "true"], off: ["0", "false"] }, "this is normal play");

export const readMovesSecond = (query: URLSearchParams): BooleanParam =>
  readBooleanParam(query, "you", { on: ["second"], off: ["first"] }, "you move first");
