/** The headers of a table of class summaries, which has one row per class. */
export const SUMMARY_HEADERS = {
  class: 'class',
  count: 'count',
  mean: (feature: string): string => `mean(${feature})`,
  /** The sample covariance (divisor count - 1); one triangle is enough. */
  covariance: (first: string, second: string): string => `cov(${first}; ${second})`,
} as const;
