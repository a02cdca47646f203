/**
 * What the browser keeps. A tab has its own seats, so that a reload returns to one and two tabs can play
 * each other. All tabs share a copy, so that a seat outlives a tab that was closed.
 */

/** @typedef {{token: string, invitation?: string}} Seat */

const KEPT_SEATS = 20;

export const preferences = {
    get name() {
        return localStorage.getItem("truetick.name") ?? "";
    },
    set name(name) {
        localStorage.setItem("truetick.name", name);
    },
    get isMuted() {
        return localStorage.getItem("truetick.muted") === "true";
    },
    set isMuted(isMuted) {
        localStorage.setItem("truetick.muted", String(isMuted));
    },
};

/** @param {Storage} storage @returns {[string, Seat][]} the newest first */
function seatsIn(storage) {
    return JSON.parse(storage.getItem("truetick.seats") ?? "[]");
}

/** @param {string} matchId @param {Seat} seat */
export function keepSeat(matchId, seat) {
    for (const storage of [sessionStorage, localStorage]) {
        const seats = [[matchId, seat], ...seatsIn(storage)].slice(0, KEPT_SEATS);
        storage.setItem("truetick.seats", JSON.stringify(seats));
    }
}

/** @param {string} matchId @param {Storage[]} storages where to look */
export function keptSeat(matchId, storages = [sessionStorage, localStorage]) {
    return storages.flatMap(seatsIn).find(([id]) => id === matchId)?.[1];
}
