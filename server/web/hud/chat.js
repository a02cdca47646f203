/** Chat, and the server's refusals, which fade from the same log. */
import { button, choice, isForOthers, make, tinted } from "../dom.js";
import { title } from "../words.js";

const KEPT_LINES = 8;

/**
 * @param {import("../field/scene.js").Scene} scene
 * @param {AbortSignal} signal
 * @returns {import("./hud.js").Panel}
 */
export function chatPanel(scene, signal) {
    const log = make("div", { className: "log", role: "log" });
    const hearers = choice("To", [
        ["all", "All"],
        ["team", "Team"],
    ]);
    const input = make("input", { maxLength: 160, ariaLabel: "Chat", placeholder: "Say something" });
    const form = make("div", { className: "actions", hidden: true }, hearers, input);

    /** @param {string} className @param {...import("../dom.js").Child} children */
    function addLine(className, ...children) {
        log.append(make("p", className, ...children));
        [...log.children].slice(0, -KEPT_LINES).forEach((line) => line.remove());
    }

    function toggle() {
        form.hidden = !form.hidden;
        input.value = "";
        input[form.hidden ? "blur" : "focus"]();
    }

    input.onkeydown = ({ key, isComposing }) => {
        if (key === "Enter" && !isComposing && input.value.trim()) {
            scene.client.chat(input.value.trim(), hearers.value === "team" ? "team" : "all");
        }
        if ((key === "Enter" && !isComposing) || key === "Escape") {
            toggle();
        }
    };
    addEventListener(
        "keydown",
        (event) => {
            if (
                event.key === "Enter" &&
                scene.ownTeam &&
                event.target === document.body &&
                !isForOthers(event)
            ) {
                toggle();
            }
        },
        { signal },
    );
    scene.client.on("chat", ({ team, name, to, text }) =>
        addLine(
            "said",
            tinted(scene.team(team).colour, name || title(team), to === "team" && " (team)"),
            " ",
            make("bdi", "", text),
        ),
    );
    scene.onRefusal = (reason) => addLine("fault", title(reason));
    // A line of chat is sent without an id.
    scene.client.on("refused", ({ id, reason }) => id || scene.onRefusal(reason));

    const open = scene.ownTeam && button("Chat", toggle, "quiet");
    return { element: make("div", "chat", log, form, open), update: () => {} };
}
