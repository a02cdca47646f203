/**
 * What the browser keeps. A tab has its own seats, so that a reload returns to one and two tabs can play
 * each other. All tabs share a copy, so that a seat outlives a tab that was closed.
 */

/** @typedef {{request: object, isShared: boolean}} Plan how this browser started a match */
/** @typedef {{token: string, invitation?: string, plan?: Plan}} Seat */

const KEPT_SEATS = 20;

/** A browser may block its storage, or have it full. What it does not take lasts as long as the page. */
class Store {
    /** @type {Map<string, string>} */ #untaken = new Map();
    #storage;

    /** @param {() => Storage} storage */
    constructor(storage) {
        this.#storage = storage;
    }

    /** @param {string} key */
    get(key) {
        try {
            return this.#untaken.get(key) ?? this.#storage().getItem(`truetick.${key}`);
        } catch {
            return null;
        }
    }

    /** @param {string} key @param {string} value */
    set(key, value) {
        try {
            this.#storage().setItem(`truetick.${key}`, value);
            this.#untaken.delete(key);
        } catch {
            this.#untaken.set(key, value);
        }
    }
}

const ofTab = new Store(() => sessionStorage);
const ofBrowser = new Store(() => localStorage);

export const preferences = {
    get name() {
        return ofBrowser.get("name") ?? "";
    },
    set name(name) {
        ofBrowser.set("name", name);
    },
    get isMuted() {
        return ofBrowser.get("muted") === "true";
    },
    set isMuted(isMuted) {
        ofBrowser.set("muted", String(isMuted));
    },
};

/** @param {Store} store @returns {[string, Seat][]} the newest first */
function seatsIn(store) {
    return JSON.parse(store.get("seats") ?? "[]");
}

/** @param {string} matchId @param {Seat} seat */
export function keepSeat(matchId, seat) {
    for (const store of [ofTab, ofBrowser]) {
        store.set("seats", JSON.stringify([[matchId, seat], ...seatsIn(store)].slice(0, KEPT_SEATS)));
    }
}

/** @param {Store} store @param {string} matchId */
function seatIn(store, matchId) {
    return seatsIn(store).find(([id]) => id === matchId)?.[1];
}

/** @param {string} matchId */
export function tabHasSeat(matchId) {
    return seatIn(ofTab, matchId) !== undefined;
}

/** @param {string} matchId */
export function keptSeat(matchId) {
    return seatIn(ofTab, matchId) ?? seatIn(ofBrowser, matchId);
}
