// The input formats that the command is timed on.

import { PLAIN_FILE } from "../names/contenders.js";

export interface FileFormat {
  /** Includes the line terminator. Empty if the format has no header. */
  header: string;
  formatRow(n: number, id: number): string;
  /** Whether a row has a missing value, which gets an empty answer under --on-error continue. */
  isMissing?(n: number): boolean;
  /** With --append. Without it, the output is the answers alone. */
  appends?: true;
}

const ID_AND_N: FileFormat = { header: "id,n\n", formatRow: (n, id) => `${id},${n}\n` };

const isMissing = (n: number): boolean => n % 10 < 3;

export const COMMON_FORMATS: Record<string, FileFormat> = {
  [PLAIN_FILE]: { header: "", formatRow: (n) => `${n}\n` },
  // As R writes it.
  "quoted CSV": { header: '"","n"\r\n', formatRow: (n, id) => `"${id}",${n}\r\n` },
};

export const KEYED_FORMATS: Record<string, FileFormat> = {
  "id,n": ID_AND_N,
  "id,n with --append": { ...ID_AND_N, appends: true },
};

const groupDigits = (n: number): string => String(n).replace(/\B(?=(\d{3})+$)/g, ",");

export const IRREGULAR_FORMATS: Record<string, FileFormat> = {
  "digit groups": { header: "id,n\n", formatRow: (n, id) => `${id},"${groupDigits(n)}"\n` },
  "escaped quotes": { header: "label,n\n", formatRow: (n, id) => `"the ""${id}"" row",${n}\n` },
  "ragged rows": { header: "id,n,note,tag\n", formatRow: (n, id) => `${id},${n}${[",a,b", "", ",a"][(id - 1) % 3]}\n` },
  "numpy's %.18e": { header: "", formatRow: (n) => `${n.toExponential(18).replace("e+", "e+0")}\n` },
  // With every digit, as 1.2345e+5 may have been rounded.
  "2.39e+2": { header: "", formatRow: (n) => `${n.toExponential(String(n).length - 1)}\n` },
  "239.0": { header: "", formatRow: (n) => `${n}.0\n` },
  JSONL: { header: "", formatRow: (n, id) => `{"id":${id},"n":${n}}\n` },
  "30% NA": { header: "id,n\n", formatRow: (n, id) => `${id},${isMissing(n) ? "NA" : n}\n`, isMissing },
  "multiline fields": { header: "id,address,n\n", formatRow: (n, id) => `${id},"${id} High Street\nLeeds",${n}\n` },
  "23,900.00": { header: "id,n\n", formatRow: (n, id) => `${id},"${groupDigits(n)}.00"\n` },
  // json.dumps adds spaces and escapes non-ASCII characters.
  "Python's JSONL": {
    header: "",
    formatRow: (n, id) => `{"id": ${id}, "city": "Malm\\u00f6", "weight": ${id / 8}, "valid": true, "n": ${n}}\n`,
  },
};
