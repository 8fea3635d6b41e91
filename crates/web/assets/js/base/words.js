// The app's own few words for counts, times and sizes.

/**
 * The server's messages start in lower case. A file's name keeps its own.
 * @param {string} text
 */
export function sentence(text) {
  const capitalised = text.replace(/^\p{Ll}+(?=[ ,])/u, (word) => word[0].toUpperCase() + word.slice(1));
  return /[.?!]$|^$/.test(text) ? capitalised : `${capitalised}.`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  const plural = noun.endsWith("y") ? `${noun.slice(0, -1)}ies` : `${noun}s`;
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** @param {number} seconds Since 1970. */
export function moment(seconds) {
  return new Date(1000 * seconds).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** @param {number} bytes */
export function size(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** @param {number} seconds */
export function roughly(seconds) {
  if (seconds < 90) return counted(Math.max(1, Math.round(seconds)), "second");
  if (seconds < 90 * 60) return counted(Math.round(seconds / 60), "minute");
  return counted(Math.round(seconds / 3600), "hour");
}
