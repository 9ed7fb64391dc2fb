/** A time of day or a duration, such as "11:30:00", so that it is not taken for a measurement. */
export function clockText(seconds: number): string {
  if (!Number.isFinite(seconds)) return '';
  const milliseconds = Math.round(Math.abs(seconds) * 1000);
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(2, '0');
  const rest = new Date(milliseconds % 3_600_000 || 0).toISOString().slice(13, -1);
  return `${seconds < 0 ? '-' : ''}${hours}${rest.replace('.000', '')}`;
}
