// How cells are spelled. Generated code reads cells by these too, so they keep to what Python, R and SQL engines accept.

export const NO_LABEL = /^(?:|\?|\.|na|n\/a|#n\/a|<na>|nan|null|\\n)$/i;
/** These too mark a missing value where a number is expected. */
export const NO_NUMBER = /^(?:[-–—.?*]+|none|nil|missing|n\.?[ad]\.?)$/i;

export const PLAIN_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
export const WITH_POINT = /^[+-]?(?:[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?$/;
export const WITH_COMMA = /^[+-]?(?:\d*,\d+|\d+|[1-9]\d{0,2}(?:[. '’]\d{3})+(?:,\d+)?)(?:e[+-]?\d+)?$/i;

/** A value beyond a detection limit, as its sign and the limit. */
export const STATED_LIMIT = /^([<>≤≥＜＞])=? ?(.+)$/;
export const BELOW_SIGNS = '<≤＜';
export const UNSTATED_LIMIT =
  /^(?:[<＜] ?[a-z. ]{0,20}|b\.?d\.?l\.?|b\.?l\.?[oq]?[dq]\.?|l?lo[dq]|(?:below|under) (?:the )?(?:lo[dq]|detection|limit).*|not detected)$/i;
