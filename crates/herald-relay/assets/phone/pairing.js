// This phone's token and key. They are in IndexedDB, which the worker can read too, and which can
// hold a key that no script can export.

/**
 * @typedef {object} Pairing
 * @property {string} token
 * @property {CryptoKey} key
 * @property {string} checkCode
 * @property {number} lapsesAt By this phone's clock, unless it is confirmed first.
 * @property {string} [desktop] Its name, once it has confirmed.
 */

const STORE = "records";
const RECORD = "pairing";

/** @returns {Promise<Pairing | undefined>} */
export function loadPairing() {
  return transact("readonly", (store) => store.get(RECORD));
}

/** @param {Pairing} pairing */
export async function savePairing(pairing) {
  await transact("readwrite", (store) => store.put(pairing, RECORD));
}

/**
 * Leaves alone a newer one, which another tab may have made.
 * @param {Pairing} pairing
 */
export async function forgetPairing(pairing) {
  if ((await loadPairing())?.token !== pairing.token) return;
  await transact("readwrite", (store) => store.delete(RECORD));
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} work
 * @returns {Promise<any>}
 */
function transact(mode, work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("herald-phone", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = work(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}
