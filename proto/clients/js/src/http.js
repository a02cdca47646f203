// The little of docs/api.md that it takes to get into a match.

/** @param {string | URL} baseUrl @param {string} path */
const below = (baseUrl, path) => `${String(baseUrl).replace(/\/+$/, "")}/${path}`;

/**
 * Rejects with the server's reason if it refuses.
 * @param {string | URL} baseUrl such as "http://127.0.0.1:7777"
 * @param {{game: string} & import("./types.js").Open} request
 * @param {{adminToken?: string}} options
 * @returns {Promise<import("./types.js").Created>}
 */
export async function createMatch(baseUrl, request, { adminToken } = {}) {
    const response = await fetch(below(baseUrl, "v1/matches"), {
        method: "POST",
        headers: {
            "Content-Type": "application/json",
            ...(adminToken && { Authorization: `Bearer ${adminToken}` }),
        },
        body: JSON.stringify(request),
    });
    if (response.ok) return response.json();
    const failure = await response.json().catch(() => null);
    throw new Error(failure?.error ?? `the server answered ${response.status}`);
}

/** @param {string | URL} baseUrl @param {string} id */
export function streamUrl(baseUrl, id) {
    return below(baseUrl, `v1/matches/${encodeURIComponent(id)}/stream`).replace(/^http/, "ws");
}
