// Keeps the page's state, files included, in the browser, so that a reload loses nothing.

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const opening = indexedDB.open("effortcast");
opening.onupgradeneeded = () => opening.result.createObjectStore("state");
const database = finished(opening);

// Where the browser stores nothing, the page still works until it is closed.
async function using(action) {
  try {
    return await finished(action((await database).transaction("state", "readwrite").objectStore("state")));
  } catch {
    return undefined;
  }
}

export const load = (key) => using((store) => store.get(key));
export const save = (key, value) => using((store) => store.put(value, key));
export const forget = () => using((store) => store.clear());
