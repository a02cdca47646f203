/** Where an invitation, or an open match, leads. */
import { ask, causeOf } from "../api.js";
import { button, make } from "../dom.js";
import { keepSeat, keptSeat, preferences, tabHasSeat } from "../memory.js";
import { card, homeLink } from "./card.js";

/** At most 64 bytes of UTF-8, whatever the script, and no control character, such as a pasted tab. */
export function nameField() {
    const input = make("input", {
        value: preferences.name,
        maxLength: 21,
        placeholder: "Your name",
        ariaLabel: "Your name",
        oninput: () => {
            preferences.name = input.value.replace(/\p{Cc}/gu, " ").trim();
        },
    });
    return input;
}

/** @param {string} id @param {string | null} invitation */
export function joinScreen(id, invitation) {
    const fault = make("p", { className: "fault", role: "alert" });
    const join = button(
        "Join",
        async () => {
            join.disabled = true;
            try {
                if (!tabHasSeat(id)) {
                    keepSeat(id, await ask(`matches/${encodeURIComponent(id)}/seats`, { invitation }));
                }
                location.replace(`#play=${id}`);
            } catch (error) {
                fault.textContent = causeOf(error);
                join.disabled = false;
            }
        },
        "primary",
    );
    const name = nameField();
    name.onkeydown = (event) => {
        if (event.key === "Enter") join.click();
    };
    const other = make(
        "a",
        { className: "button", href: `#play=${id}` },
        keptSeat(id) ? "Back to my seat" : "Watch",
    );
    return {
        element: card(
            "Join a match",
            make("div", "actions", name, join),
            fault,
            make("div", "actions", other, homeLink()),
        ),
    };
}
