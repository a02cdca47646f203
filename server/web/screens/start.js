/** Starts a match: from the home screen, and again at its end. */
import { ask, causeOf } from "../api.js";
import { button } from "../dom.js";
import { keepSeat } from "../memory.js";

/** @typedef {import("../memory.js").Plan} Plan */

/** @param {Plan} plan */
async function start(plan) {
    const { id, seats, invitation } = await ask("matches", plan.request);
    if (seats.length > 0) {
        keepSeat(id, { token: seats[0].token, invitation: plan.isShared ? invitation : undefined, plan });
    }
    location.hash = `play=${id}`;
}

/** @param {string} label @param {() => Plan} plan @param {HTMLElement} fault shows a refusal */
export function startButton(label, plan, fault, className = "") {
    const element = button(label, press, className);
    function press() {
        element.disabled = true;
        start(plan()).catch((error) => {
            fault.textContent = causeOf(error);
            element.disabled = false;
        });
    }
    return element;
}
