/** Turns the address into what is shown. All of it stands after the #, which no request carries. */
import { Client } from "../../proto/clients/js/src/index.js";
import { socketUrl } from "./api.js";
import { keptSeat, preferences } from "./memory.js";
import { homeScreen } from "./screens/home.js";
import { joinScreen } from "./screens/join.js";
import { ScreenStack } from "./screens/stack.js";
import { Session } from "./session.js";

const stack = new ScreenStack(document.body);

/** The match or replay that is shown. @type {Session | null} */
export let session = null;

/** @param {URLSearchParams} address */
function openSession(address) {
    const [kind, id] = [...address][0] ?? [];
    if (!/^[0-9a-f]{16}$/.test(id) || !["play", "watch", "replay"].includes(kind)) {
        return null;
    }
    const seat = kind === "play" ? keptSeat(id) : undefined;
    const url = socketUrl(`matches/${id}/${kind === "replay" ? "replay/stream" : "stream"}`);
    const token = kind === "watch" ? address.get("caster") : (address.get("token") ?? seat?.token);
    const client = new Client(url, { token: token ?? undefined, name: preferences.name || undefined });
    const firstStep = kind === "replay" ? Number(address.get("step")) || 0 : null;
    const isFork = address.has("fork");
    return new Session(stack, client, { id, invitation: seat?.invitation, firstStep, isFork });
}

function followAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const invitedTo = address.get("join");
    session?.close();
    stack.show({});
    session = openSession(address);
    if (!session) {
        stack.show(
            invitedTo
                ? { join: () => joinScreen(invitedTo, address.get("invitation")) }
                : { home: homeScreen },
        );
    }
}

addEventListener("hashchange", followAddress);
followAddress();
