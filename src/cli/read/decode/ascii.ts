// This module imports nothing, so that esbuild inlines its constants into the hot loops.

export const NUL = 0x00;
export const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const CTRL_Z = 0x1a;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const HASH = 0x23;
export const APOSTROPHE = 0x27;
export const PLUS = 0x2b;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const DOT = 0x2e;
export const ZERO = 0x30;
export const SEMICOLON = 0x3b;
export const EQUALS = 0x3d;
export const UPPERCASE_E = 0x45;
export const OPEN_BRACKET = 0x5b;
export const UNDERSCORE = 0x5f;
const LOWERCASE_A = 0x61;
export const LOWERCASE_E = 0x65;
export const OPEN_BRACE = 0x7b;
export const PIPE = 0x7c;
export const CLOSE_BRACE = 0x7d;
/** Setting this bit converts a letter to lowercase. */
export const LOWERCASE_BIT = 0x20;

export const isDigit = (byte: number): boolean => (byte - ZERO) >>> 0 < 10;

export const isLetter = (byte: number): boolean => ((byte | LOWERCASE_BIT) - LOWERCASE_A) >>> 0 < 26;

export const isLineBreak = (byte: number): boolean => byte === LF || byte === CR;
