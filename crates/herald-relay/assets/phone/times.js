// Times, as people say them.

const MINUTE = 60_000;

/** @param {string} time */
export function ago(time) {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / MINUTE);
  if (minutes < 1) return "now";
  if (minutes < 60) return `${minutes} min`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / 1440)} d`;
}

/**
 * With its day, unless that is today.
 * @param {string} time
 */
export function moment(time) {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  /** @type {Intl.DateTimeFormatOptions} */
  const day = isToday ? {} : { month: "short", day: "numeric" };
  return date.toLocaleString(undefined, { ...day, hour: "numeric", minute: "2-digit" });
}
